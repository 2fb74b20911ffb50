import { once } from "node:events";
import { SMTPServer } from "smtp-server";
import { expect, onTestFinished, test } from "vitest";
import { essay, journal } from "../support/pages.js";
import { watching } from "./watching.js";

async function startMailServer() {
  const server = { mails: [], refuses: false, url: "" };
  const smtp = new SMTPServer({
    disabledCommands: ["STARTTLS"],
    allowInsecureAuth: true,
    disableReverseLookup: true,
    onAuth: ({ username, password }, _, done) =>
      password === "p@ss" ? done(null, { user: username }) : done(new Error("Wrong password")),
    onRcptTo: ({ address }, _, done) =>
      done(address.startsWith("nobody") ? new Error("No such user") : null),
    async onData(stream, { envelope }, done) {
      const [head, ...body] = Buffer.concat(await stream.toArray())
        .toString()
        .split("\r\n\r\n");
      if (server.refuses) return done(new Error("Try later"));
      const to = envelope.rcptTo.map(({ address }) => address);
      server.mails.push({ to, head, body: body.join("\n").replaceAll("=\r\n", "") });
      done();
    },
  });
  await once(smtp.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => new Promise((resolve) => smtp.close(resolve)));
  server.url = `smtp://ann:p%40ss@127.0.0.1:${smtp.server.address().port}`;
  return server;
}

test("the crawl checks a link every three days, with no site at all", async () => {
  const byway = await watching({ "a.test": { "/": essay("A") } }, "http://a.test/");
  const asked = [];
  for (const days of [0, 2, 0.6, 1]) {
    byway.passDays(days);
    await byway.crawl();
    asked.push(byway.web.asked().length);
  }
  expect(asked).toEqual([1, 1, 2, 2]);
});

test("limits on the crawl do not starve links, and its pauses hold for them", async () => {
  const byway = await watching(
    { "a.test": journal("A", 30) },
    "http://a.test/notes/1.html",
    "http://a.test/notes/2.html",
  );
  await byway.run("add", "http://a.test/");
  const report = await byway.json(
    "crawl",
    "--delay",
    "100",
    "--max-time",
    "0.3",
    "--max-pages",
    "3",
  );
  expect(report.stoppedBy).not.toBeNull();
  expect(await byway.json("watch", "list")).toMatchObject([{ state: "ok" }, { state: "ok" }]);
  const times = byway.web.requests.map(({ at }) => at);
  expect(Math.min(...times.slice(1).map((time, index) => time - times[index]))).toBeGreaterThan(95);
});

test("each channel tells a death once, retries alone, and tells a second death", async () => {
  const mail = await startMailServer();
  const site = {};
  let hookStatus = 500;
  const byway = await watching({ "a.test": site, "hook.test": () => ({ status: hookStatus }) }, [
    "http://a.test/cv",
    "--name",
    "cv",
  ]);
  Object.assign(byway.env, {
    BYWAY_NOTIFY_URL: "http://hook.test/secret",
    BYWAY_NOTIFY_EMAIL: "ann@example.org, bo@example.org",
    BYWAY_SMTP_URL: mail.url,
  });
  const posts = () => byway.web.requests.filter(({ method }) => method === "POST");
  async function night(days) {
    byway.passDays(days);
    return (await byway.json("crawl")).notices;
  }

  expect(await night(0)).toEqual([]);
  expect(await night(3)).toEqual([
    "The webhook about dead links was not delivered, and will be sent next time. hook.test answered HTTP 500.",
    expect.stringContaining("Watched link http://a.test/cv (/go/cv) is dead."),
  ]);
  hookStatus = 204;
  expect([await night(1), await night(2)]).toEqual([[], []]);
  expect([posts().length, mail.mails.length]).toEqual([2, 1]);
  expect(JSON.parse(posts()[1].body).links).toMatchObject([
    { url: "http://a.test/cv", reason: "not-found" },
  ]);
  expect(mail.mails[0].to).toEqual(["ann@example.org", "bo@example.org"]);
  expect(mail.mails[0].head).toContain("Subject: Byway: 1 watched link died");
  expect(mail.mails[0].body).toContain("http://a.test/cv");

  site["/cv"] = { status: 403 };
  expect(await byway.statesAfter(3)).toEqual(["dead not-found"]);
  site["/cv"] = essay("CV");
  await night(3);
  delete site["/cv"];
  await night(3);
  mail.refuses = true;
  expect((await night(3))[0]).toMatch(/^The email .* not delivered.*Try later/);
  mail.refuses = false;
  await night(1);
  expect([posts().length, mail.mails.length]).toEqual([3, 2]);
});

test("nothing of a page or a phrase reaches a mail's headers", async () => {
  const mail = await startMailServer();
  const text = "gone\r\nBcc: eve@example.org";
  const byway = await watching({ "a.test": { "/": essay(text) } }, [
    "http://a.test/",
    "--reject",
    text,
  ]);
  Object.assign(byway.env, { BYWAY_NOTIFY_EMAIL: "ann@example.org", BYWAY_SMTP_URL: mail.url });
  await byway.statesAfter(0);
  await byway.statesAfter(3);
  expect(mail.mails).toEqual([
    {
      to: ["ann@example.org"],
      head: expect.not.stringContaining("eve@"),
      body: expect.stringContaining("gone Bcc: eve@example.org"),
    },
  ]);
});

test("a test notice goes by each channel, and names the recipient that was refused", async () => {
  const mail = await startMailServer();
  const byway = await watching({ "hook.test": () => ({ status: 204 }) });
  expect(await byway.start("watch", "test-notice").ended).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("notify-url"),
  });

  Object.assign(byway.env, {
    BYWAY_NOTIFY_URL: "http://hook.test/",
    BYWAY_NOTIFY_EMAIL: "ann@example.org, nobody@example.org",
    BYWAY_SMTP_URL: mail.url,
  });
  const { status, stdout } = await byway.start("watch", "test-notice", "--json").ended;
  expect([status, JSON.parse(stdout)]).toEqual([
    1,
    {
      delivered: ["webhook", "email"],
      problems: [expect.stringContaining("refused nobody@example.org")],
    },
  ]);
  expect(JSON.parse(byway.web.requests[0].body)).toMatchObject({ event: "test", links: [] });
  expect(mail.mails).toMatchObject([{ to: ["ann@example.org"] }]);
});
