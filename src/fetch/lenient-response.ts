import type { IncomingMessage } from "node:http";
import type { Socket } from "node:net";
import { PassThrough, type Readable } from "node:stream";
import { HTTPParser } from "http-parser-js";
import { codedError } from "../platform/errors.js";

export type Incoming = Readable & Pick<IncomingMessage, "statusCode" | "headersDistinct">;

const NOT_HTTP = "HPE_INVALID_CONSTANT";

HTTPParser.encoding = "latin1";

/**
 * Reads a response that Node's parser refuses even at its most lenient, such as one with a space in
 * a header's name. Node has written the request on the socket, and hears no more of it.
 */
export function readLeniently(socket: Socket, maxHeaderBytes: number): Promise<Incoming> {
  const body = new PassThrough();
  const parser = new HTTPParser(HTTPParser.RESPONSE);
  parser.maxHeaderSize = maxHeaderBytes;
  body.on("error", () => {}).on("close", () => socket.destroy());

  return new Promise((resolve, reject) => {
    let isFinal = false;
    function fail(code: string): void {
      if (body.writableEnded) return;
      reject(codedError(code));
      body.destroy(codedError(code));
    }

    parser[HTTPParser.kOnHeadersComplete] = ({ statusCode = 0, headers }) => {
      isFinal = statusCode >= 200;
      if (isFinal) resolve(Object.assign(body, { statusCode, headersDistinct: byName(headers) }));
      // These have no body, whatever length they give.
      return !isFinal || statusCode === 204 || statusCode === 304 ? 1 : 0;
    };
    parser[HTTPParser.kOnBody] = (chunk, start, length) => {
      // A negative size would send the parser round in a circle.
      if (!(length >= 0)) throw codedError(NOT_HTTP);
      if (!body.writableEnded) body.write(chunk.subarray(start, start + length));
    };
    parser[HTTPParser.kOnMessageComplete] = () => {
      if (isFinal) body.end();
    };

    socket.removeAllListeners("data").removeAllListeners("end");
    socket.on("data", (chunk: Buffer) => {
      try {
        if (parser.execute(chunk) instanceof Error) fail(NOT_HTTP);
      } catch {
        fail(NOT_HTTP);
      }
    });
    socket.on("end", () => parser.finish()).on("close", () => fail("ECONNRESET"));
  });
}

function byName(namesAndValues: string[]): Record<string, string[]> {
  const headers: Record<string, string[]> = Object.create(null);
  for (let at = 0; at < namesAndValues.length; at += 2) {
    const name = namesAndValues[at]?.toLowerCase() ?? "";
    headers[name] = [...(headers[name] ?? []), namesAndValues[at + 1] ?? ""];
  }
  return headers;
}
