import { createHash, randomUUID } from "node:crypto";
import { STATUS_CODES } from "node:http";
import { isoTime } from "../../platform/time.js";

const BASE32 = "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567";

/** One record of WARC 1.0, the version that every tool reads. */
export function writeRecord(
  type: string,
  time: number,
  fields: Record<string, string>,
  block: Uint8Array,
): Buffer {
  const head = headOf("WARC/1.0", {
    "WARC-Type": type,
    "WARC-Record-ID": `<urn:uuid:${randomUUID()}>`,
    "WARC-Date": isoTime(time).replace(/\.\d+/, ""),
    ...fields,
    "WARC-Block-Digest": digestOf(block),
    "Content-Length": String(block.length),
  });
  return Buffer.concat([head, block, Buffer.from("\r\n\r\n")]);
}

export function writeResponse(
  url: string,
  time: number,
  response: { status: number; headers: Record<string, string>; body: Uint8Array },
): Buffer {
  const { status, headers, body } = response;
  const head = headOf(`HTTP/1.1 ${status} ${STATUS_CODES[status] ?? "Redirect"}`, {
    ...headers,
    "Content-Length": String(body.length),
  });
  const fields = {
    "WARC-Target-URI": url,
    "WARC-Payload-Digest": digestOf(body),
    "Content-Type": "application/http; msgtype=response",
  };
  return writeRecord("response", time, fields, Buffer.concat([head, body]));
}

function headOf(firstLine: string, fields: Record<string, string>): Buffer {
  const lines = Object.entries(fields).map(
    ([name, value]) => `${name}: ${value.replace(/\p{Cc}/gu, " ")}`,
  );
  return Buffer.from([firstLine, ...lines, "", ""].join("\r\n"));
}

/** SHA-1 in base 32, which is what archives' indexes expect. */
function digestOf(bytes: Uint8Array): string {
  const hash = BigInt(`0x${createHash("sha1").update(bytes).digest("hex")}`);
  const digits = [...hash.toString(32).padStart(32, "0")];
  return `sha1:${digits.map((digit) => BASE32[Number.parseInt(digit, 32)]).join("")}`;
}
