import { expect, onTestFinished, test } from "vitest";
import { Reader } from "../../src/pages/reader.js";
import { essay, htmlPage, upTo } from "../support/pages.js";

function openReader(limits = {}) {
  const reader = new Reader(limits);
  onTestFinished(() => reader.close());
  return (markup: string) =>
    reader.read("page", {
      bytes: Buffer.from(markup),
      contentType: "text/html",
      url: "http://a.example/",
    });
}

test("a page's links to one address are merged, under its normal form", async () => {
  const links =
    '<a href="/a?utm_source=x" rel="nofollow">One</a> <a href="/a#part">Two</a> <a href="/a">One</a>';
  const { page } = await openReader()(htmlPage("Links", links));
  expect(page.links).toMatchObject([
    { url: "http://a.example/a", text: "One\nTwo", nofollow: false },
  ]);
});

test("a page that exhausts its worker's memory is refused, and the next is read", async () => {
  const read = openReader({ heapMegabytes: 24 });
  const huge = htmlPage(
    "Huge",
    upTo(300_000)
      .map((i) => `<p>line ${i} w${i}</p>`)
      .join(""),
  );
  const [first, second] = await Promise.all([read(huge), read(essay("Next"))]);

  expect(first.rejection).toMatchObject({
    reason: "too-large",
    detail: "Reading it took too much memory.",
  });
  expect(second.page.title).toBe("Next");
});

test("a page that passes its deadline is refused", async () => {
  const { rejection } = await openReader({ deadlineMs: 1 })(essay("Late"));
  expect(rejection).toMatchObject({ reason: "too-large", detail: "Reading it took over 0.001 s." });
});
