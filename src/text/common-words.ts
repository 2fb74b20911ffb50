import { wordSet } from "../platform/strings.js";

/** So frequent that no page is about them. Spelt without accents. */
const GLUE = `a an and are as at be by for from if in is it of on or s t that the this to with
  das dem den der des die ein eine ist mit und von zu
  d de du en est et l la le les que un une
  con del el las los por se una y
  в и к на не по с что`;

/** Words that shape a question and say little of its subject. */
const FUNCTION_WORDS = `about also am any anyone been being but can could did do does done had has
  have he her here him his how i into its may me might must my no not our shall she should so some
  such than their them then there these they those us very was we were what when where whether which
  while who whom whose why will would you your
  auf aus bei es fur ich im kann nicht sich sie sind warum wer wie wird wo
  au aux avec ce dans il je ne pas pour pourquoi quel quelle qui sont sur
  al como cual donde lo mi para su
  где для из как мне почему это я`;

const GLUE_WORDS = wordSet(GLUE);
const COMMON_WORDS = wordSet(`${GLUE} ${FUNCTION_WORDS}`);

export function isGlueWord(folded: string): boolean {
  return GLUE_WORDS.has(folded);
}

/** Such words are indexed and matched like any other; they only weigh less. */
export function isCommonWord(folded: string): boolean {
  return COMMON_WORDS.has(folded);
}
