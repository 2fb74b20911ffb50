import type { SearchResponse } from "../../src/contract/search.js";
import { counted } from "../../src/platform/wording.js";
import type { QualityMode } from "../../src/settings/definitions.js";
import { shortened } from "../parts/formats.js";
import { ChangeForm, Choice, Field } from "../parts/forms.js";
import { Layout } from "../parts/layout.js";
import { sampleRoute } from "../parts/page-link.js";
import { RESULT_FORM, Result } from "../parts/result.js";
import { SearchBox } from "../parts/search-box.js";
import { splitFilters, withFilters } from "../query-filters.js";
import { at, type Parameters } from "../visit.js";

const QUALITY_WORDING: Record<QualityMode, string> = {
  balanced: "Break ties",
  strict: "Come first",
  off: "Get no favour",
};

interface ResultsProps {
  response: SearchResponse;
  quality: QualityMode;
  /** What the visitor chose beyond the query, which every link to another search keeps. */
  kept: { quality?: QualityMode | undefined; limit?: number | undefined };
  /** An address with `%s` for the query. */
  fallbackEngine: string;
}

type SearchLink = (changes: Parameters) => string;

export function ResultsPage(props: ResultsProps) {
  const { response, kept } = props;
  const { query, page, results, suggestion } = response;
  const { words, filters } = splitFilters(query);
  const link: SearchLink = (changes) => at("/search", { q: query, ...kept, ...changes });
  const box = (
    <SearchBox query={query}>
      {kept.quality && <input type="hidden" name="quality" value={kept.quality} />}
    </SearchBox>
  );
  return (
    <Layout title={shortened(query, 80)} search={box}>
      <h1 class="unseen">Results</h1>
      <Filters {...props} />
      {suggestion && (
        <p>
          Did you mean{" "}
          <a href={link({ q: suggestion })}>
            <b>{suggestion}</b>
          </a>
          ?
        </p>
      )}
      {response.relaxed && results.length > 0 && (
        <p class="note">No page has every word. These have some of them.</p>
      )}
      {results.length === 0 ? (
        <NoResults {...props} link={link} />
      ) : (
        <ol class="results">
          {results.map((result, index) => (
            <Result
              result={result}
              anchor={`r${index + 1}`}
              moreLink={link({ q: withFilters(words, { ...filters, site: result.site }) })}
              explainLink={link({ page: page > 1 ? page : null, explain: 1 })}
            />
          ))}
        </ol>
      )}
      <ChangeForm route="/preferences" id={RESULT_FORM} />
      {results.length > 0 && <Paging response={response} link={link} />}
      {results.some(({ url }) => sampleRoute(url)) && (
        <p class="note">
          These results are from the sample sites. They go when you{" "}
          <a href={at("/add")}>add a site of your own</a>.
        </p>
      )}
    </Layout>
  );
}

function Filters({ response, quality, kept }: ResultsProps) {
  const { query, total, totalIsExact, tookMs } = response;
  const { words, filters } = splitFilters(query);
  const isInUse = Object.keys(filters).length > 0 || kept.quality !== undefined;
  return (
    <div class="meta tally">
      <span>
        {`${totalIsExact ? "" : "About "}${counted(total, "result")} in ${Math.max(1, Math.round(tookMs))} ms`}
      </span>
      <details open={isInUse}>
        <summary>Filters</summary>
        <form action={at("/search")} class="row">
          <input type="hidden" name="q" value={words} />
          <Field
            label="Site"
            name="site"
            value={filters.site}
            placeholder="Any"
            autocapitalize="off"
          />
          <Field label="Published after" name="after" type="date" value={filters.after} />
          <Field label="Published before" name="before" type="date" value={filters.before} />
          <Choice label="Plain pages" name="quality" options={QUALITY_WORDING} chosen={quality} />
          <button type="submit">Apply</button>
        </form>
      </details>
    </div>
  );
}

function NoResults({ response, fallbackEngine, link }: ResultsProps & { link: SearchLink }) {
  const { query, total } = response;
  if (total > 0) {
    return (
      <p>
        The results end before this page. <a href={link({})}>Go to the first.</a>
      </p>
    );
  }
  const { words } = splitFilters(query);
  const encoded = encodeURIComponent(query.toWellFormed());
  const elsewhere = /%s|\{searchTerms\}|$/;
  return (
    <>
      <h2>Nothing in your sites matches</h2>
      <ul>
        <li>
          Try fewer or other words, with no quotes; <a href={at("/help")}>search help</a> has more.
        </li>
        {words !== "" && words !== query && (
          <li>
            <a href={link({ q: words })}>Search without the filters.</a>
          </li>
        )}
        <li>
          If you know the page, <a href={at("/why")}>ask why it is missing</a> or{" "}
          <a href={at("/add")}>add its site</a>.
        </li>
      </ul>
      <p>
        <a class="button" href={fallbackEngine.replace(elsewhere, encoded)}>
          Try it on {new URL(fallbackEngine).hostname.replace(/^www\./, "")}
        </a>
      </p>
    </>
  );
}

function Paging({
  response: { page, limit, total },
  link,
}: {
  response: SearchResponse;
  link: SearchLink;
}) {
  if (page === 1 && total <= limit) return null;
  return (
    <nav class="paging" aria-label="Pages of results">
      {page > 1 && (
        <a class="button" rel="prev" href={link({ page: page - 1 })}>
          ← Previous
        </a>
      )}
      <small>Page {page}</small>
      {page * limit < total && (
        <a class="button" rel="next" href={link({ page: page + 1 })}>
          Next →
        </a>
      )}
    </nav>
  );
}
