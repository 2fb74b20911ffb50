import type { FoundPage } from "../../src/contract/search.js";
import type { LinkedSite } from "../../src/contract/sites.js";
import { counted } from "../../src/platform/wording.js";
import { ago, day, readableAddress, shortened } from "../parts/formats.js";
import { ActionButton, LinkButton } from "../parts/forms.js";
import { Layout } from "../parts/layout.js";
import { pageLink } from "../parts/page-link.js";
import { at } from "../visit.js";

interface DiscoverProps {
  /** Null on a first visit, which is shown the last week. */
  lastVisit: number | null;
  pages: FoundPage[];
  linkedSites: LinkedSite[];
}

export function DiscoverPage({ lastVisit, pages, linkedSites }: DiscoverProps) {
  const feed = (
    <link rel="alternate" type="application/atom+xml" title="New in Byway" href={at("/new.atom")} />
  );
  return (
    <Layout title="Discover" head={feed}>
      <h1>Discover</h1>
      <p class="row">
        <LinkButton route="/random" label="Read a random good page" class="go" />
        {linkedSites.length > 0 && (
          <a class="button" href="#linked">
            Sites to add
          </a>
        )}
        <LinkButton route="/new.atom" label="Atom feed" />
      </p>
      <h2>{lastVisit === null ? "New this week" : "New since your last visit"}</h2>
      {pages.length === 0 ? (
        <p>
          Nothing has arrived{" "}
          {lastVisit === null ? "in the last seven days" : `since you looked, ${ago(lastVisit)}`}.
          New pages come with each <a href={at("/crawls")}>crawl</a>.
        </p>
      ) : (
        <ul class="list">
          {pages.map(({ url, site, title, summary, published }) => (
            <li>
              <h3 dir="auto">
                <a href={pageLink(url)}>{shortened(title, 140)}</a>
              </h3>
              <small>{published ? `${site} · ${day(published)}` : site}</small>
              {summary && <p dir="auto">{shortened(summary, 220)}</p>}
            </li>
          ))}
        </ul>
      )}
      {linkedSites.length > 0 && <LinkedSites sites={linkedSites} />}
    </Layout>
  );
}

function LinkedSites({ sites }: { sites: LinkedSite[] }) {
  return (
    <>
      <h2 id="linked">Where your sites often link</h2>
      <ul class="list">
        {sites.map(({ url, sites, pages }) => (
          <li class="split">
            <div>
              <a href={url}>{readableAddress(url)}</a>{" "}
              <small>{`from ${counted(pages, "page")} of ${counted(sites, "site")}`}</small>
            </div>
            <ActionButton route="/add" fields={{ url, stay: "true" }} label="Add" />
          </li>
        ))}
      </ul>
    </>
  );
}
