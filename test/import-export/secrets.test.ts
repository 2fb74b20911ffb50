import { expect, test } from "vitest";
import { essay } from "../support/pages.js";
import { installImporter, read } from "./importing.js";

const rows = (...lines) => lines.join("\n");

test.each([
  [
    "generated",
    rows("Shop,https://a.example/,ann,k7#Qp!2vLx", "Mail,https://b.example/,ann,Zr4$w9Tb&m"),
  ],
  [
    "weak, after an account",
    rows(
      "https://a.example/;ann@example.org;sunshine",
      "https://b.example/;ann@example.org;letmein",
    ),
  ],
  [
    "in uneven rows",
    rows("a,https://a.example/,ann,hT6kW2pX9c", "b,https://b.example/,ann,Qm3Zr8vB5n,old one"),
  ],
  ["under a German header", rows("Name\tAdresse\tPasswort", "Shop\thttps://a.example/\tsonne")],
  [
    "in JSON",
    JSON.stringify({
      items: [{ login: { uris: [{ uri: "https://a.example/" }], password: "x" } }],
    }),
  ],
])("passwords are refused: %s", async (_, text) => {
  await expect(read(text)).rejects.toThrow(/passwords/);
});

test.each([
  rows("Date,Payee,Amount", "2024-03-01,BOOKS.EXAMPLE,-18.50", "2024-03-02,GROCER,-4.10"),
  rows("01.03.2024;FILME.EXAMPLE/ABO;-7,99 €", "04.03.2024;MIETE;-1.600,00 €"),
])("a bank statement is refused", async (text) => {
  await expect(read(text)).rejects.toThrow(/bank statement/);
});

test.each([
  rows(
    "Dal,https://a.example/1,lentils|quick-meals,2024-03-01",
    "JavaScript,https://a.example/2,ES2015,2024-03-02",
  ),
  rows("Lamp,https://a.example/1,2024-03-01,18.50", "Rug,https://a.example/2,2024-03-02,42.00"),
  rows("Choosing a password,https://a.example/1,advice", "Keys,https://a.example/2,more advice"),
  rows("url,title,id", "https://a.example/1,One,k7Qp2vLx9a", "https://a.example/2,Two,Zr4w9Tb1mC"),
])("an ordinary table is still read", async (text) => {
  expect((await read(text)).urls).toEqual(["https://a.example/1", "https://a.example/2"]);
});

test("a WARC has a bookmark's notes under no web address, and is read with them either way", async () => {
  const byway = await installImporter({ "a.test": { "/": essay("Kept") } });
  await byway.import("links.csv", "url,notes\nhttp://a.test/,a surprise");
  await byway.crawl();
  const archive = await byway.run("export", "--format", "warc");
  const record = archive.split("WARC/1.0\r\n").find((each) => each.includes("surprise"));
  expect(record).toContain("WARC-Target-URI: urn:");

  for (const text of [archive, archive.replace("urn:byway:page:", "")]) {
    const other = await installImporter();
    await other.import("pages.warc", text);
    expect(other.find("surprise")).toMatchObject([{ title: "Kept" }]);
  }
});
