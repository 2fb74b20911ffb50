import type { CrawlStatus } from "../../src/contract/crawls.js";
import { counted } from "../../src/platform/wording.js";
import { CrawlFigures, CrawlReportView } from "../parts/crawl-report.js";
import { readableAddress, shortened } from "../parts/formats.js";
import { ActionButton, LinkButton, Problem } from "../parts/forms.js";
import { Layout } from "../parts/layout.js";
import { at } from "../visit.js";

export function ProgressPage({ status }: { status: CrawlStatus }) {
  if (status.running) return <Running status={status} />;
  const { report, problem } = status;
  const isWhole = report?.endedAt && report.stoppedBy === null && problem === null;
  const heading = isWhole ? "The crawl is done" : "No crawl is running";
  return (
    <Layout title={heading}>
      <h1>{heading}</h1>
      <Problem>{problem}</Problem>
      {report && <CrawlReportView report={report} />}
      <p class="row">
        <LinkButton route="/sites" label="Your sites" />
        <LinkButton route="/discover" label="See what is new" />
      </p>
    </Layout>
  );
}

/** It has no search box, because reloading without scripts would wipe what was being typed. */
function Running({ status: { report, canStop } }: { status: CrawlStatus }) {
  const reload = (
    <noscript>
      <meta http-equiv="refresh" content="2" />
    </noscript>
  );
  return (
    <Layout title="Crawling" search={null} head={reload}>
      <h1>Crawling</h1>
      <p>
        Byway reads each site slowly, to be a good guest. You can leave this page, and{" "}
        <a href={at("/")}>search what has arrived</a> meanwhile.
      </p>
      <div id="progress" data-live>
        <progress
          aria-label="Addresses done"
          value={report?.requests}
          max={report ? report.requests + report.waiting || 1 : undefined}
        />
        <p class="meta">{activity(report)}</p>
        {report && <CrawlFigures report={report} />}
      </div>
      {canStop && <ActionButton route="/crawl/stop" label="Stop" />}
    </Layout>
  );
}

function activity(report: CrawlStatus["report"]): string {
  if (!report) return "Starting…";
  if (report.waiting === 0) return "Finishing. Some pages get a second look after a pause.";
  const waiting = `${counted(report.waiting, "address", "addresses")} waiting`;
  return report.current
    ? `${waiting} · ${shortened(readableAddress(report.current), 70)}`
    : waiting;
}
