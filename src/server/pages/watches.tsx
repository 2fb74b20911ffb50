import { Hono } from "hono";
import { WatchesPage } from "../../../web/pages/watches.js";
import { readableAddress } from "../../../web/parts/formats.js";
import { counted } from "../../platform/wording.js";
import { listWatches } from "../../watch/watch-list.js";
import { idParameter } from "../api/fields.js";
import { CheckRequest, NewWatch, requireWatch } from "../api/watches.js";
import { absoluteUrl, type RequestContext, type ServerEnv } from "../context.js";
import { validated } from "../refusal.js";
import { formFields, goTo, orAskAgain, render } from "./respond.js";

type Fields = Record<string, string | undefined>;

function watchesPage(c: RequestContext, typed: Fields = {}, problem?: string) {
  const { db, settings } = c.get("services");
  const watches = listWatches(db);
  return (
    <WatchesPage
      watches={watches}
      goRoot={absoluteUrl(c, "/go/")}
      sendsNotices={settings["notify-url"] !== null || settings["notify-email"].length > 0}
      typed={typed}
      problem={problem}
    />
  );
}

async function addWatch(c: RequestContext, fields: Fields): Promise<Response> {
  const { tasks } = c.get("services");
  // A line is a phrase. In a form that came filled in, an emptied box clears its phrases.
  const lines = (box?: string): string[] | undefined =>
    box?.split(/\r?\n/) ?? (fields.editing ? [] : undefined);
  const { url, ...options } = validated(NewWatch, {
    ...fields,
    expect: lines(fields.expect),
    reject: lines(fields.reject),
  });
  const { watch } = await tasks.run("watches", "add", url, options);
  if (watch.state === "unchecked") await tasks.run("watches", "check", watch.id);
  return goTo(c, "/watches", { text: `Watching ${readableAddress(watch.url)}.` });
}

export const watchPages = new Hono<ServerEnv>()
  .get("/watches", (c) => render(c, watchesPage(c)))
  .get("/watches/:id", (c) => {
    const { url, name, expect, reject } = requireWatch(
      c.get("services").db,
      validated(idParameter, c.req.param()).id,
    );
    return render(
      c,
      watchesPage(c, {
        url,
        name: name ?? "",
        expect: expect.join("\n"),
        reject: reject.join("\n"),
        editing: "true",
      }),
    );
  })
  .post("/watches", async (c) => {
    const fields = await formFields(c);
    return orAskAgain(
      c,
      () => addWatch(c, fields),
      (problem) => watchesPage(c, fields, problem),
    );
  })
  .post("/watches/check", async (c) => {
    const { id } = validated(CheckRequest, await formFields(c));
    const { watches, problems } = await c.get("services").tasks.run("watches", "check", id);
    return goTo(c, "/watches", {
      text: [`Checked ${counted(watches.length, "link")}.`, ...problems].join(" "),
    });
  })
  .post("/watches/test-notice", async (c) => {
    const { delivered, problems } = await c.get("services").tasks.run("watches", "testNotice");
    const sent = delivered.map((channel) => `Sent a test ${channel}.`);
    return goTo(c, "/watches", { text: [...sent, ...problems].join(" ") });
  })
  .post("/watches/:id/remove", async (c) => {
    const { db, tasks } = c.get("services");
    const { id, url, name, expect, reject } = requireWatch(
      db,
      validated(idParameter, c.req.param()).id,
    );
    await tasks.run("watches", "remove", id);
    return goTo(c, "/watches", {
      text: `No longer watching ${readableAddress(url)}.`,
      undo: {
        route: "/watches",
        fields: { url, name: name ?? "", expect: expect.join("\n"), reject: reject.join("\n") },
      },
    });
  });
