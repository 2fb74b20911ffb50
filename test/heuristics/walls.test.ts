import { expect, test } from "vitest";
import { refuseWall, wallAtAddress } from "../../src/heuristics/walls/walls.js";
import { at, prose, read } from "./samples.js";

const PASSWORD = '<form method="post"><input type="password" name="p"><button>OK</button></form>';
const LOGIN_BOX = `<form action="/session"><p>Log in</p><p>Name <input name="n"></p>
  <p>Password <input type="password"></p><p>Have you forgotten your password?</p></form>`;
const COOKIE_NOTICE = "<p>This site uses cookies to improve it. <button>Accept all</button></p>";
const CAPTCHA = '<script src="https://captcha.example/recaptcha/api.js"></script>';
const MENU = `<ul>${[..."abcdefghij"].map((n) => `<li><a href="/${n}">Walk ${n}</a>`).join("")}</ul>`;
const HOME = '<p><a href="/">Home</a></p>';
const NOTE = "<p>The swifts came back to the church tower on the ninth of May.</p>";

async function verdictOn(title, body, address) {
  const page = await read(title, body, address);
  return refuseWall(page, page.url)?.detail ?? "content";
}

test.each([
  [
    "Cloudflare's",
    "Just a moment...",
    "<noscript>Enable JavaScript and cookies to continue</noscript>",
  ],
  [
    "Cloudflare's block",
    "Attention Required! | Cloudflare",
    `<h1>Sorry, you have been blocked</h1><p>This website uses a security service against attacks.
     You can write to the owner about it.</p><p>Cloudflare Ray ID: 8a1f</p>`,
  ],
  ["a translated", "Nur einen Moment…", "<p>Bestätigen Sie, dass Sie ein Mensch sind.</p>"],
  [
    "a French",
    "exemple.fr",
    "<p>Nous vérifions que vous êtes humain. Cela prend quelques secondes.</p>",
  ],
  [
    "Anubis's wordy",
    "Oh noes!",
    `<p>${prose(1, 190)}</p><script src="/.within.website/x/cmd/anubis/static/js/main.mjs"></script>`,
  ],
  ["DataDome's", "example.org", '<script src="https://ct.captcha-delivery.com/c.js"></script>'],
  ["an untitled", "example.org", "<p>Checking your browser before accessing example.org.</p>"],
  ["a home-made", "Hold on", `<p>Please confirm that you are not a robot.</p>${CAPTCHA}`],
  ["a wordless", "example.org", `<form></form>${CAPTCHA}`],
])("%s challenge is a wall", async (_, title, body) => {
  expect(await verdictOn(title, body)).toMatch(/bot challenge/);
});

test.each([
  [
    "a long",
    "Before you continue to Example",
    `${"<p>We and our partners use cookies and data to measure audiences and show adverts.</p>".repeat(12)}
     <p>Accept all</p>`,
  ],
  [
    "a German",
    "Bevor Sie fortfahren",
    "<p>Wir verwenden Cookies und Daten.</p><button>Alle akzeptieren</button>",
  ],
  ["a Dutch", "Cookiewall", "<p>Wij gebruiken cookies op deze site.</p><button>Akkoord</button>"],
  ["an untitled", "The Courier", `<p>We use cookies. Please accept them to continue.</p>${MENU}`],
  ["a Spanish", "El Diario", "<p>Usamos cookies propias y de terceros.</p><p>Aceptar todo</p>"],
])("%s consent page is a wall", async (_, title, body) => {
  expect(await verdictOn(title, body)).toMatch(/consent page/);
});

test.each([
  ["a titled", "Log In ‹ Field Notes — WordPress", LOGIN_BOX + MENU],
  [
    "a one-sentence",
    "Field Notes",
    `<p>This part of the site is for members of the society.</p>${PASSWORD}`,
  ],
  [
    "a protected post's",
    "Protected: June",
    `<p>To view it, enter your password below.</p>${PASSWORD}${MENU}`,
  ],
  ["a wordless", "Field Notes", PASSWORD],
  ["a German", "Verein", `<p>Bitte melden Sie sich an, um diese Seite zu sehen.</p>${PASSWORD}`],
  ["a Russian", "Клуб", `<p>Введите пароль, чтобы открыть эту страницу.</p>${PASSWORD}`],
  ["a Japanese", "会員", `<p>このページを見るにはログインしてください。</p>${PASSWORD}`],
  ["a formless", "Forum", '<p>You must be logged in to view this topic.</p><a href="/in">Go</a>'],
  ["an unforeseen", "Field Notes", `<p>Tell us who you are to see the rest.</p>${PASSWORD}`],
])("%s login page is a wall", async (_, title, body) => {
  expect(await verdictOn(title, body)).toMatch(/login page/);
});

test.each([
  ["a note under a login box", "Swifts", HOME + LOGIN_BOX + NOTE],
  ["a note above a login box", "Swifts", NOTE + LOGIN_BOX + HOME],
  ["a note above a bare password field", "Swifts", NOTE + PASSWORD + MENU],
  ["a list of links with a login box", "Walks", LOGIN_BOX + MENU],
  ["a photograph with a login box", "Heron", `<h1>Heron</h1><img src="h.jpg">${LOGIN_BOX}${MENU}`],
  ["a note with a cookie notice", "Swifts", NOTE + COOKIE_NOTICE],
  ["a list of links with a cookie notice", "Walks", MENU + COOKIE_NOTICE],
  ["a note with a comment captcha", "Swifts", `${NOTE}<p>Prove you are not a robot:</p>${CAPTCHA}`],
  ["five words with a comment captcha", "Swifts", `<p>The swifts are back today.</p>${CAPTCHA}`],
  ["a note closed to comments", "Swifts", "<p>Back today.</p><p>Log in to see the comments.</p>"],
  ["a teaser", "Swifts", `${NOTE}<p>Sign in to read the rest.</p>`],
  ["a poem with a wall's title", "Just a moment", `<p>${prose(2, 30)}</p>`],
  ["a title that only starts like a wall's", "Un instant de bonheur", "<p>Le soleil revient.</p>"],
  ["a grumble", "Walls", '<p>My browser shows "Checking your browser" on every site.</p>'],
  [
    "an essay on challenges",
    "Just a moment...",
    `<p>Verify you are human, it says.</p><p>${prose(3, 200)}</p>`,
  ],
  [
    "an essay on logging in",
    "How I log in",
    `<p>A password is a poor key.</p><p>${prose(4, 60)}</p>${LOGIN_BOX}`,
  ],
  [
    "a glossary entry",
    "Login",
    "<p>A login is the name by which a system knows one of its users.</p>",
    "/terms/login",
  ],
  ["a recipe", "Cookies", `<p>These cookies want brown butter, I agree.</p><p>${prose(5, 50)}</p>`],
  [
    "a post on banners",
    "Banners",
    `<p>Cookie banners say accept all.</p><p>${prose(6, 50)}</p>`,
    "/cookie-consent-is-broken",
  ],
  [
    "a page on medical consent",
    "Consent",
    "<p>A patient must agree to an operation beforehand.</p>",
    "/consent/",
  ],
  ["an error page with a login box", "404 Not Found", `<h1>Not found</h1>${LOGIN_BOX}`],
])("%s is content", async (_, title, body, address = "/page") => {
  expect(await verdictOn(title, body, address)).toBe("content");
});

test.each([
  ["http://consent.example.org/m?continue=x", "consent page"],
  ["/v2/collectConsent?id=1", "consent page"],
  ["http://accounts.example.org/start", "login page"],
  ["/users/sign_in", "login page"],
  ["/wp-login.php?redirect_to=x", "login page"],
  ["/wiki/Special:UserLogin", "login page"],
  ["/blog/login-forms-that-work", null],
  ["/cookie-consent-is-broken", null],
  ["http://authors.example.org/", null],
])("a redirect to %s is taken for: %s", (address, wall) => {
  expect(wallAtAddress(at(address))).toBe(wall);
});
