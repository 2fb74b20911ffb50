import type { CrawlReport } from "../../src/contract/crawls.js";
import type { StoredCrawl } from "../../src/store/crawls.js";
import { BarChart } from "../parts/bar-chart.js";
import { CrawlReportView } from "../parts/crawl-report.js";
import { figure, moment } from "../parts/formats.js";
import { ActionButton } from "../parts/forms.js";
import { Layout } from "../parts/layout.js";
import { at } from "../visit.js";

export const CRAWLS_SHOWN = 30;

interface CrawlsProps {
  /** Newest first. */
  crawls: StoredCrawl[];
  running: boolean;
  /** When this server crawls by itself, if it does. */
  crawlAt: string | null;
}

export function CrawlsPage({ crawls, running, crawlAt }: CrawlsProps) {
  const chart = (title: string, measure: (report: CrawlReport) => number) => {
    const bars = crawls.map(({ startedAt, report }) => ({
      label: moment(startedAt),
      value: measure(report),
    }));
    return (
      <BarChart
        title={title}
        bars={bars.reverse()}
        places={Math.max(bars.length, CRAWLS_SHOWN / 2)}
      />
    );
  };
  return (
    <Layout title="Crawls">
      <h1>Crawls</h1>
      <p>
        {crawlAt ? (
          `Byway crawls every night at ${crawlAt}, and catches up if this machine was asleep.`
        ) : (
          <>
            This server does not crawl by itself at night: <code>--crawl-at 03:00</code> makes it,
            or <code>byway schedule</code> sets a timer.
          </>
        )}
      </p>
      {running ? (
        <p class="note">
          A crawl is running. <a href={at("/crawl")}>Follow its progress.</a>
        </p>
      ) : (
        <div class="row">
          <ActionButton route="/crawl" label="Crawl now" class="go" />
          <ActionButton route="/crawl" fields={{ all: "true" }} label="Check every page" />
        </div>
      )}
      {crawls.length > 0 && (
        <>
          <div class="pair">
            {chart("Pages in the index", (report) => report.pages)}
            {chart("Requests in a crawl", (report) => report.requests)}
          </div>
          <CrawlTable crawls={crawls} />
        </>
      )}
    </Layout>
  );
}

function CrawlTable({ crawls }: { crawls: StoredCrawl[] }) {
  return (
    <table>
      <thead>
        <tr>
          <th>Began</th>
          {["New", "Changed", "Gone", "Requests"].map((heading) => (
            <th class="count">{heading}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {crawls.map(({ id, startedAt, report }) => (
          <tr>
            <th scope="row">
              <a href={at(`/crawls/${id}`)}>{moment(startedAt)}</a>{" "}
              {report.troubles.length > 0 && <span class="tag bad">Trouble</span>}
            </th>
            {[report.new, report.changed, report.gone, report.requests].map((count) => (
              <td class="count">{figure(count)}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function CrawlPage({ report }: { report: CrawlReport }) {
  return (
    <Layout title="Crawl report">
      <h1>Crawl report</h1>
      <CrawlReportView report={report} />
    </Layout>
  );
}
