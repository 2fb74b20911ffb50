import type { Child } from "hono/jsx";
import { figure } from "./formats.js";

/** A row of large numbers, each under its name. */
export function Figures({ counts }: { counts: Record<string, number> }) {
  return (
    <dl class="figures">
      {Object.entries(counts).map(([name, count]) => (
        <div>
          <dt>{name}</dt>
          <dd>{figure(count)}</dd>
        </div>
      ))}
    </dl>
  );
}

/** Counts under a heading, each beside what it counts. Nothing, if there are none. */
export function CountTable({ heading, rows }: { heading: string; rows: [Child, number][] }) {
  if (rows.length === 0) return null;
  return (
    <>
      <h2>{heading}</h2>
      <table>
        {rows.map(([label, count]) => (
          <tr>
            <td>{label}</td>
            <td class="count">{figure(count)}</td>
          </tr>
        ))}
      </table>
    </>
  );
}
