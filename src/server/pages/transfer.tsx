import { Hono } from "hono";
import { ImportedPage, TransferPage } from "../../../web/pages/transfer.js";
import { importUpload } from "../api/import-export.js";
import type { ServerEnv } from "../context.js";
import { crawlStatus } from "../crawling.js";
import { requireOwner } from "../guards/access.js";
import { goTo, orAskAgain, render } from "./respond.js";

export const transferPages = new Hono<ServerEnv>()
  .get("/transfer", (c) => {
    requireOwner(c);
    return render(c, <TransferPage />);
  })
  .get("/import", (c) => goTo(c, "/transfer"))
  .post("/import", (c) => {
    async function showImported(): Promise<Response> {
      const report = await importUpload(c);
      return render(
        c,
        <ImportedPage report={report} crawling={crawlStatus(c.get("services")).running} />,
      );
    }
    return orAskAgain(c, showImported, (problem) => <TransferPage problem={problem} />);
  });
