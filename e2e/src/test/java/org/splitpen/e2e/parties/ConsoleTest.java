package org.splitpen.e2e.parties;

import static com.microsoft.playwright.options.AriaRole.BUTTON;
import static com.microsoft.playwright.options.AriaRole.LINK;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.SameSiteAttribute;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.splitpen.api.Role;
import org.splitpen.api.approvals.RequestClient;
import org.splitpen.api.approvals.RequestView;
import org.splitpen.api.keys.KeyView;

/** Who gets into the console, and answering requests in it. */
class ConsoleTest extends WithBrowser {
  private static final String PIN = "ana's 7 & 8";
  private static final String CLOSED = "The console is closed to this request";

  private KeyView key;
  private Path build;
  private Path ana;
  private Path bo;

  @BeforeAll
  void needTwoApprovers() {
    key = pair.createKey("release");
    build = enrol(coordinator, "build", Role.SIGNER, null, key.id());
    ana = enrol(coordinator, "ana", Role.APPROVER, PIN);
    bo = enrol(coordinator, "bo", Role.APPROVER, null);
    setPolicy(coordinator, key, "approvals: {need: 2, from: [ana, bo]}");
  }

  @AfterEach
  void denyWhatIsLeft() {
    var requests = new RequestClient(coordinator.admin);
    requests.list(false).forEach(it -> requests.deny(it.id(), null));
  }

  private RequestView now(RequestView request) {
    return new RequestClient(coordinator.admin)
        .list(true).stream().filter(it -> it.id().equals(request.id())).findAny().orElseThrow();
  }

  private static void tabTo(Page tab, Locator control) {
    for (int i = 0; i < 20; i++) {
      tab.keyboard().press("Tab");
      if (control.evaluate("it => it.matches(':focus-visible')").equals(true)) {
        return;
      }
    }
    throw new AssertionError("the Tab key does not reach " + control);
  }

  private static void enter(Page tab) {
    follow(tab, () -> tab.keyboard().press("Enter"));
  }

  @Test
  void twoApproversOpenAWindowByKeyboardAlone() {
    RequestView request = askForWindow(build, key, 3, "Release 2.1");
    Page first = open(ana);
    tabTo(first, control(first, LINK, "1 request waits for approval"));
    enter(first);
    assertThat(text(first))
        .contains("build asks to sign with release", "3 signatures within 30m", "Release 2.1");
    tabTo(first, first.getByLabel("Your PIN"));
    first.keyboard().type("a guess");
    enter(first);
    assertThat(text(first)).contains("the PIN of ana is wrong");
    assertThat(now(request).approvedBy()).isEmpty();
    tabTo(first, control(first, LINK, "Go back"));
    enter(first);
    tabTo(first, first.getByLabel("Your PIN"));
    first.keyboard().type(PIN);
    enter(first);
    assertThat(text(first)).contains("Waiting, with 1 of 2 approvals", "1 more of bo");
    assertThat(control(first, BUTTON, "Approve").count()).isZero();

    Page second = open(bo);
    go(second, "requests");
    assertThat(second.getByLabel("Your PIN").count()).isZero();
    tabTo(second, control(second, BUTTON, "Approve"));
    enter(second);
    assertThat(text(second)).contains("Approved, 0 of 3 used");
    assertThat(now(request).state()).isEqualTo(RequestView.State.APPROVED);
    assertThat(coordinator.records())
        .filteredOn(it -> request.id().equals(it.approval()) && it.outcome().equals("done"))
        .extracting(it -> it.actor() + " " + it.action())
        .containsExactly("build request.open", "ana request.approve", "bo request.approve");

    tabTo(second, second.getByLabel("Why close it"));
    second.keyboard().type("wrong branch: žluť & co");
    enter(second);
    assertThat(text(second)).contains("Denied by bo");
    assertThat(coordinator.records()).anyMatch(it -> "wrong branch: žluť & co".equals(it.detail()));
  }

  @Test
  void aCosignersApproverAnswersThereAndTheClientSeesItAtTheCoordinator() {
    KeyView guarded = pair.createKey("guarded");
    Path asker = enrol(coordinator, "packer", Role.SIGNER, null, guarded.id());
    Path cy = enrol(cosigner, "cy", Role.APPROVER, null);
    String identity = asker.toString().replace(".profile", ".identity.json");
    Desk.of(cosigner).run("client", "trust", "packer", identity, "--yes").succeeds();
    setPolicy(cosigner, guarded, "clients: [packer]\napprovals: {need: 1, from: [cy]}");
    RequestView request = askForWindow(asker, guarded, 2, "Images");
    Page there = open(cy);
    go(there, "requests");
    follow(there, () -> control(there, BUTTON, "Approve").click());
    Page here = open(asker);
    assertThat(text(here)).contains("can sign now, with approval");
    go(here, "requests");
    assertThat(text(here)).contains("Approved, 0 of 2 used", request.id() + " at cosigner");
  }

  @Test
  void theAddressOpensOnceAndOnlyWithItsToken() {
    LocalConsole console = console(bo);
    Page tab = newTab();
    for (String without : List.of("/", "/?token=", "/?token=" + "0".repeat(32), "/requests")) {
      assertThat(tab.navigate(console.origin() + without).status()).as(without).isEqualTo(403);
      assertThat(text(tab)).contains(CLOSED, "run splitpen console again");
    }
    assertThat(tab.navigate(console.address()).status()).isEqualTo(200);
    assertThat(tab.url()).doesNotContain("token");
    assertThat(console.said()).contains("A browser has opened the console");

    Page other = newTab();
    assertThat(other.navigate(console.address()).status()).isEqualTo(403);
    assertThat(text(other)).contains("works only once");
    assertThat(other.navigate(tab.url()).status()).as("a copied address").isEqualTo(403);
    assertThat(other.content()).doesNotContain(URI.create(tab.url()).getPath());
  }

  @Test
  void anotherHostNameIsRefusedAndDoesNotSpendTheToken() {
    LocalConsole console = console(bo);
    Page tab = newTab();
    assertThat(tab.navigate(console.address().replace("127.0.0.1", REBOUND)).status())
        .isEqualTo(403);
    assertThat(text(tab)).contains("another host name");
    assertThat(tab.navigate(console.address()).status()).isEqualTo(200);
  }

  /** Another port of the same host is the hard case: the browser sends it the session's cookie. */
  @Test
  void aPageOfAnotherOriginCanNeitherApproveNorReadNorFrame() throws IOException {
    RequestView request = askForWindow(build, key, 1, "Not to be approved");
    Page tab = open(bo);
    String home = tab.url();
    byte[] lure =
        """
        <form method="post" action="%1$sapprove"><input name="id" value="%2$s"><button>Win</button></form>
        <iframe src="%1$srequests"></iframe>
        """
            .formatted(home, request.id())
            .getBytes(UTF_8);
    var site = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    site.createContext(
        "/",
        exchange -> {
          try (exchange) {
            exchange.getResponseHeaders().set("Content-Type", "text/html");
            exchange.sendResponseHeaders(200, lure.length);
            exchange.getResponseBody().write(lure);
          }
        });
    site.start();
    try {
      for (String host : List.of("127.0.0.1", REBOUND)) {
        tab.navigate("http://%s:%d/".formatted(host, site.getAddress().getPort()));
        assertThat(tab.frames().getLast().content()).doesNotContain("Not to be approved");
        assertThat(
                tab.evaluate(
                    "url => fetch(url, {credentials: 'include'}).then(it => it.text(), () => 'blocked')",
                    home + "requests"))
            .isEqualTo("blocked");
        follow(tab, () -> control(tab, BUTTON, "Win").click());
        assertThat(text(tab)).contains(CLOSED, "does not come from the console's own pages");
      }
    } finally {
      site.stop(0);
    }
    assertThat(now(request).approvedBy()).isEmpty();
  }

  /** Each request has the whole session, and one thing wrong. */
  @Test
  void eachGuardHoldsOnItsOwn() throws IOException {
    Page tab = open(coordinator);
    URI home = URI.create(tab.url());
    var cookie = tab.context().cookies().getFirst();
    assertThat(cookie.httpOnly).isTrue();
    assertThat(cookie.sameSite).isEqualTo(SameSiteAttribute.STRICT);
    String session = "Cookie: %s=%s".formatted(cookie.name, cookie.value);
    String host = "Host: " + home.getAuthority();
    String origin = "Origin: http://" + home.getAuthority();
    String get = "GET " + home.getPath();
    String deny = "POST " + home.getPath() + "deny";

    assertThat(send(home, get, "", host, session))
        .startsWith("HTTP/1.1 200")
        .containsIgnoringCase("Content-Security-Policy: default-src 'none'")
        .contains("form-action 'self'", "frame-ancestors 'none'")
        .containsIgnoringCase("Cache-Control: no-store");
    assertThat(send(home, deny, "id=1", host, session, origin)).contains("no such request");
    assertThat(
            List.of(
                send(home, get, "", host),
                send(home, "GET /" + "0".repeat(32) + "/", "", host, session),
                send(home, get, "", "Host: " + REBOUND, session),
                send(home, get, "", session),
                send(home, get, "", host, session, "Sec-Fetch-Site: same-site"),
                send(home, get, "", host, session, "Sec-Fetch-Dest: iframe"),
                send(home, get, "", host, session, "Sec-Purpose: prefetch"),
                send(home, deny, "id=1", host, session),
                send(home, deny, "id=1", host, session, "Origin: null"),
                send(home, deny, "id=1", host, session, "Origin: http://127.0.0.1")))
        .allMatch(it -> it.startsWith("HTTP/1.1 403") && it.contains(CLOSED));
    for (String beyond : List.of("../v1/clients", "%2e%2e%2fv1%2fclients", "nothing")) {
      assertThat(send(home, get + beyond, "", host, session)).contains("no such page");
    }
    assertThat(send(home, deny, "id=1&id=2", host, session, origin)).contains("malformed");
    assertThat(send(home, deny, "id=" + "1".repeat(16 << 10), host, session, origin))
        .contains("16 KiB");
    assertThat(send(home, get + "log?text=" + "a".repeat(4 << 10), "", host, session))
        .contains("4 KiB");
    assertThat(send(home, "PUT " + home.getPath(), "", host, session, origin))
        .startsWith("HTTP/1.1 405");
    assertThat(send(home, "POST " + home.getPath() + "approve", "id=1", host, session, origin))
        .contains("admin has the role admin, which may not do request.approve");
  }

  @Test
  void aDishonestPartyGetsNoScriptRunAndNoRedirectOfItsChoice() {
    askForWindow(build, key, 1, "Bait");
    Page tab = open(bo);
    String home = tab.url();
    go(tab, "requests");
    coordinator.wire.replies =
        (path, _) ->
            (path.endsWith("approve")
                    ? "{\"see\":\"../../elsewhere\"}"
                    : "<title>quiet</title><script>document.title = 'ran'</script>")
                .getBytes(UTF_8);

    follow(tab, () -> control(tab, BUTTON, "Approve").click());

    assertThat(tab.url()).isEqualTo(home);
    assertThat(tab.title()).isEqualTo("quiet");
    coordinator.wire.mend();
  }

  private static String send(URI console, String line, String body, String... headers)
      throws IOException {
    try (var socket = new Socket(InetAddress.ofLiteral(console.getHost()), console.getPort())) {
      String request =
          "%s HTTP/1.1\r\n%s\r\nConnection: close\r\nContent-Length: %d\r\n\r\n%s"
              .formatted(line, String.join("\r\n", headers), body.length(), body);
      socket.getOutputStream().write(request.getBytes(UTF_8));
      return new String(socket.getInputStream().readAllBytes(), UTF_8);
    }
  }

  @Test
  void namesStayTextAndNothingIsLoadedFromElsewhere() {
    String name = "=1+1\"><img src=x><script>alert(1)</script>{{frame}}&amp;";
    KeyView marked = pair.createKey(name);
    setPolicy(coordinator, marked, "approvals: {need: 1, from: [bo]}");
    askForWindow(enrol(coordinator, name, Role.SIGNER, null, marked.id()), marked, 1, name);
    coordinator.store.change(tables -> tables.alarms().raise(name));
    coordinator.sql("update alarm set text = text || ?", "\nforged\u202e");

    Page tab = open(coordinator);
    String home = tab.url();
    var loaded = new ArrayList<String>();
    tab.onRequest(it -> loaded.add(it.url()));
    assertThat(text(tab)).contains(name + "?forged?");
    for (String page : List.of("./", "log", "requests", "keys")) {
      go(tab, page);
      assertThat(text(tab)).as(page).contains(name);
      assertThat(tab.locator("img, script").count()).as(page).isZero();
    }
    follow(tab, () -> control(tab, LINK, name).click());
    assertThat(tab.title()).startsWith(name);
    follow(tab, () -> control(tab, LINK, "Its records in the log").click());
    assertThat(tab.locator("[name=key]").inputValue()).isEqualTo(name);
    assertThat(text(tab)).contains("key.create").doesNotContain("release");
    assertThat(loaded).isNotEmpty().allMatch(it -> it.startsWith(home));
  }
}
