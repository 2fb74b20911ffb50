import type { CrawlReport } from "../../src/contract/crawls.js";
import { counted, duration } from "../../src/platform/wording.js";
import type { Reason } from "../../src/urls/standing.js";
import { CountTable, Figures } from "./figures.js";
import { moment, readableAddress } from "./formats.js";
import { REASON_WORDING } from "./reasons.js";

const ENDINGS = {
  "max-pages": "It stopped at its limit of pages",
  "max-time": "It stopped at its limit of time",
  interrupt: "It was stopped",
  fault: "A fault stopped it",
};

export function CrawlFigures({ report }: { report: CrawlReport }) {
  return (
    <Figures
      counts={{
        New: report.new,
        Changed: report.changed,
        Gone: report.gone,
        Requests: report.requests,
      }}
    />
  );
}

export function CrawlReportView({ report }: { report: CrawlReport }) {
  const { startedAt, endedAt, stoppedBy, waiting } = report;
  const rejections = Object.entries({ ...report.failed, ...report.dead, ...report.skipped });
  return (
    <>
      <p>
        Began {moment(startedAt)}
        {endedAt
          ? ` and took ${duration(Date.parse(endedAt) - Date.parse(startedAt))}. `
          : " and did not finish. "}
        {stoppedBy &&
          `${ENDINGS[stoppedBy]}, with ${counted(waiting, "address", "addresses")} left for next time. `}
        The index then held {counted(report.pages, "page")}.
      </p>
      <CrawlFigures report={report} />
      {report.troubles.map(({ site, cause, remedy }) => (
        <p class="note bad">
          <b>{readableAddress(site)}</b>: {cause} {remedy}
        </p>
      ))}
      {report.notices.map((notice) => (
        <p class="note">{notice}</p>
      ))}
      <CountTable
        heading="Addresses left out"
        rows={rejections.map(([reason, count]) => [REASON_WORDING[reason as Reason], count])}
      />
      <Sentences heading="Rules learnt" sentences={report.rulesLearnt} />
      <Sentences heading="Rules dropped" sentences={report.rulesDropped} />
    </>
  );
}

function Sentences({ heading, sentences }: { heading: string; sentences: string[] }) {
  if (sentences.length === 0) return null;
  return (
    <>
      <h2>{heading}</h2>
      <ul>
        {sentences.map((sentence) => (
          <li>{sentence}</li>
        ))}
      </ul>
    </>
  );
}
