import { expect, test } from "vitest";
import { postFor } from "../../src/watch/notices/formats.js";
import { upTo } from "../support/pages.js";

const DISCORD = "https://chat.example/api/webhooks/123/secret";
const SLACK = "https://hooks.example/services/T01/B02/secret";
const noticeOf = (lines) => ({ event: "links-died", headline: "links died", lines, links: [] });
const bodyAt = (url, lines, format = null) => postFor(noticeOf(lines), new URL(url), format).body;
const LINE = 'http://a.example/a_b?x=1&y=2 is dead. It says "<!channel> *sale*".';

test("Discord gets content, which pings nobody and is not read as Markdown", () => {
  expect(JSON.parse(bodyAt(DISCORD, [LINE]))).toEqual({
    content:
      'Byway: links died.\nhttp://a.example/a_b?x=1&y=2 is dead. It says "\\<!channel\\> \\*sale\\*".',
    allowed_mentions: { parse: [] },
    flags: 4,
  });
});

test.each([SLACK, `${DISCORD}/slack`])("%s gets Slack's text, with its three escapes", (url) => {
  expect(JSON.parse(bodyAt(url, [LINE])).text).toBe(
    'Byway: links died.\nhttp://a.example/a_b?x=1&amp;y=2 is dead. It says "&lt;!channel&gt; *sale*".',
  );
});

test("ntfy gets plain text, by its name or by the setting", () => {
  const text = `Byway: links died.\n${LINE}`;
  expect(bodyAt("https://ntfy.example/links", [LINE])).toBe(text);
  expect(bodyAt("https://push.example/links", [LINE], "ntfy")).toBe(text);
  expect(JSON.parse(bodyAt("https://push.example/links", [LINE])).event).toBe("links-died");
});

test("a long notice is cut between links, and counts the rest", () => {
  const lines = upTo(100).map((i) => `http://a.example/${i}/${"x".repeat(80)} is dead.`);
  const { content } = JSON.parse(bodyAt(DISCORD, lines));
  expect(content.length).toBeLessThanOrEqual(2000);
  expect(content.match(/is dead/g).length + Number(/And (\d+) more/.exec(content)[1])).toBe(100);
});
