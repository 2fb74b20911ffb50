import type { Fieldwork } from "../heuristics/look.js";
import { Witnesses } from "../heuristics/outages/outage-check.js";
import { Probes } from "../heuristics/soft-404/prober.js";
import { LinkTrust } from "../heuristics/transient-links/link-trust.js";
import { SecondLooks } from "../heuristics/transient-links/second-looks.js";
import { Shapes } from "../heuristics/traps/shapes.js";
import { RuleLearner } from "../heuristics/url-rules/learner.js";
import { RuleRouter } from "../heuristics/url-rules/router.js";
import { RuleTester } from "../heuristics/url-rules/tester.js";
import { TwinOrigins } from "../heuristics/url-rules/twin-origins.js";
import type { WebSession } from "../pages/web-session.js";
import type { Settings } from "../settings/definitions.js";
import { OUT_OF_SCOPE } from "../sites/remove-site.js";
import type { Database } from "../store/database.js";
import type { Site } from "../store/sites.js";
import { ownerDomain } from "../urls/domain.js";
import { Budgets } from "./budgets.js";
import { Errands } from "./deferred-tasks.js";
import { Explorer } from "./explore/explorer.js";
import { Gatekeeper } from "./gatekeeper.js";
import { HostTroubles } from "./host-troubles.js";
import type { Tally } from "./tally.js";

export interface CrawlParts {
  db: Database;
  settings: Settings;
  web: WebSession;
  tally: Tally;
  /** Runs `work` in the crawl's rolling transaction. */
  write<T>(work: () => T): T;
  isWanted(site: Site): boolean;
}

/** Everything that the stages of one crawl share. */
export interface Crawl extends CrawlParts, Fieldwork {
  gate: Gatekeeper;
  errands: Errands;
  budgets: Budgets;
  explorer: Explorer;
  troubles: HostTroubles;
  probes: Probes;
  witnesses: Witnesses;
  shapes: Shapes;
  twins: TwinOrigins;
  linkTrust: LinkTrust;
  secondLooks: SecondLooks;
  ruleLearner: RuleLearner;
  ruleTester: RuleTester;
  ruleRouter: RuleRouter;
}

export function assembleCrawl(parts: CrawlParts): Crawl {
  const { db, settings, web, tally, write } = parts;
  const gate = new Gatekeeper(db, parts.isWanted);
  const errands = new Errands(settings["recheck-after"]);

  const look: Fieldwork["look"] = (start, { validators, alsoDomain } = {}) =>
    web.retriever.page(start, {
      validators,
      vet(url, hop) {
        const isNear = [ownerDomain(start), alsoDomain].includes(ownerDomain(url));
        const strays = !isNear && !gate.sites.covering(url);
        return gate.forbids(url) ?? (strays ? OUT_OF_SCOPE : hop && gate.distrusts(url));
      },
    });
  const field = { db, write, look };
  const ruleTester = new RuleTester(field, gate.rules, tally);

  return {
    ...parts,
    look,
    gate,
    errands,
    budgets: new Budgets(db, settings["max-disk"], tally),
    explorer: new Explorer(db, gate, settings["adult-filter"]),
    troubles: new HostTroubles(db),
    probes: new Probes(field),
    witnesses: new Witnesses(field),
    shapes: new Shapes(db),
    twins: new TwinOrigins(db),
    linkTrust: new LinkTrust(db, (first) => errands.addSecondLook(first)),
    secondLooks: new SecondLooks(field),
    ruleLearner: new RuleLearner(field, gate.rules, tally),
    ruleTester,
    ruleRouter: new RuleRouter(field, gate.rules, ruleTester),
  };
}
