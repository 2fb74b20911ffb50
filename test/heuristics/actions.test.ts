import { describe, expect, test } from "vitest";
import { isActionAddress } from "../../src/heuristics/actions/actions.js";
import { at, cases } from "./samples.js";

const ACTING = {
  WordPress: `/wp-login.php?action=logout&_wpnonce=1f2e /wp-admin/post.php?post=7&action=trash
    /wp-admin/plugins.php?action=activate&_wpnonce=1f2e /forums/topic/7/?action=bbp_favorite_add`,
  shops: `/shop/?add-to-cart=31 /cart/?remove_item=9ab /?add_to_wishlist=4 /?wc-ajax=add_to_cart
    /my-account/customer-logout/ /cart/add?id=44 /cart/change?line=1&quantity=0 /cart/clear
    /checkout/cart/add/product/12/ /index.php?route=checkout/cart/add&product_id=4 /cart.php?add=12
    /product_info.php?action=buy_now&products_id=3 /basket/add-item/9 /AddToBasket.aspx?sku=A1`,
  forums: `/ucp.php?mode=logout /posting.php?mode=delete&p=9 /viewtopic.php?t=4&watch=topic
    /index.php?mark=forums /index.php?action=logout;sesc=9a /index.php?topic=4.0;action=markasread
    /login.php?do=logout /vote?id=812&how=up /hide?id=812 /flag?id=812 /threads/kilns.44/unwatch?x=1`,
  wikis: `/w/index.php?title=Kiln&action=delete /w/index.php?title=Kiln&action=rollback
    /w/index.php?title=Kiln&action=watch /wiki/Special:UserLogout /index.php?title=Special:UserLogout
    /doku.php?id=start&do=revert /wiki/logout.php`,
  Drupal: "/user/logout /node/12/delete /?q=user/logout /?q=node/12/delete /flag/flag/like/55",
  "Rails and Django": `/users/sign_out /accounts/logout/ /articles/7/destroy /polls/3/vote/
    /posts/my-first-post/delete /comments/2019/delete /users/ann/unfollow /users/12/follow
    /admin/blog/post/4/delete/ /tags/delete/7 /docs/41/delete?confirm=1 /posts/7/like
    /items/3f2b8c1e-77aa-4c1d-9e0f-0a1b2c3d4e5f/remove /vote/up/31 /docs/3/delete/ /upvote/31`,
  newsletters: `/unsubscribe /newsletter/unsubscribe/9fQx /email/opt-out?e=ann /help/unsubscribe?u=4
    /mailman/options?unsub=1 /unsubscribe.html`,
  "home-made scripts": `/files/?delete=notes.txt /delete.php?id=3 /del.cgi?f=a /docs/delete.php?id=3
    /deleteComment?id=3 /admin/removeUser/8 /doLogout.do /Account/LogOff /?logout /logout.html
    /index.php?page=logout /index.php?/auth/logout /index.php?r=site%2Flogout /item?_method=DELETE
    /list?cmd=deleteAll /index.php?task=user.logout /?tx_shop[action]=remove /files/delete/notes.txt
    /delete_file.php /photo?delete_id=4 /remove-from-cart/12 /registration/logout.html /poll?vote=yes`,
  "other languages": `/abmelden /konto/ausloggen /beitrag/4/löschen /index.php?aktion=loeschen&id=2
    /déconnexion /panier/ajouter/5 /cerrar-sesion /comentario/8/eliminar /wyloguj /выйти`,
};

const READING = {
  articles: `/how-to-delete-your-account /2021/03/delete/ /2021/03/14/logout/ /blog/unsubscribe
    /blog/2019/vote /posts/delete /why-i-vote.html /delete-files/ /vote /vote/2020 /flag/france
    /questions/412/delete-all-files /questions/412/remove-item /articles/git/revert /like-a-river
    /posts/7/removing-rust /essays/log-out /logout-considered-harmful /vote/results.html`,
  manuals: `/docs/sql/delete.html /docs/15/sql-delete.html /docs/api/users/delete /man/2/reboot
    /man8/shutdown.8.html /manual/en/function.unlink.php /sql/delete.php /commands/logout
    /w/cpp/algorithm/remove /docs/cli/logout?lang=de /reference?method=delete /git/checkout
    /man.cgi?cmd=reboot http://docs.example.org/auth/logout /library/os/remove.html`,
  "tags and searches": `/tag/logout/ /tags/delete?page=2 /category/vote/page/2 /search?q=delete
    /?s=unsubscribe /?q=logout /search/remove /search?q=user/logout /?tag=delete /topics/ban`,
  wikis: `/wiki/Delete /wiki/Flag?lang=fr /w/index.php?title=Logout /wiki?page=Logout
    /w/index.php?title=Vote&action=history /wiki/Drop`,
  "words that only look alike": `/watch?v=abc /videos/12/watch /2020/report /delhi/12 /models/3
    /hotels?checkout=2026-05-01 /list?flag=fr /list?hide=sold /list?deleted=0 /list?delete=0
    /band/12 /dropbox/4 /cart /cartography/add /index.php?action=view&id=3 /?transaction=buy
    /story?action=click /viewtopic.php?t=4&start=20 /issue/12/editorial /add /markdown/3`,
};

describe.each(Object.entries(ACTING))("links that act: %s", (_, table) => {
  test.each(cases(table))("%s is never followed", (address) => {
    expect(isActionAddress(at(address))).toBe(true);
  });
});

describe.each(Object.entries(READING))("pages to read: %s", (_, table) => {
  test.each(cases(table))("%s is followed", (address) => {
    expect(isActionAddress(at(address))).toBe(false);
  });
});
