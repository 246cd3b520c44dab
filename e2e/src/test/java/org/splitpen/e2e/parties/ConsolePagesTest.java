package org.splitpen.e2e.parties;

import static com.microsoft.playwright.options.AriaRole.BUTTON;
import static com.microsoft.playwright.options.AriaRole.LINK;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.splitpen.e2e.parties.LocalPair.assertFails;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.ColorScheme;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.splitpen.api.PartyRole;
import org.splitpen.api.ProblemType;
import org.splitpen.api.Role;
import org.splitpen.api.approvals.RequestClient;
import org.splitpen.api.audit.NewArchive;
import org.splitpen.api.client.PartyClient;
import org.splitpen.api.keys.KeyView;
import org.splitpen.api.keys.NewKey;
import org.splitpen.api.profile.Profile;
import org.splitpen.ceremony.drill.Challenge;
import org.splitpen.ceremony.memory.LocalCommittee;
import org.splitpen.ceremony.sheet.Sheet;
import org.splitpen.protocol.curve.Curve;

/** What the pages say as one installation grows. Pictures of them go to target/console. */
@Tag("slow")
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class ConsolePagesTest extends WithBrowser {
  private static final List<String> PAGES =
      List.of("./", "keys", "requests", "parties", "committees", "log");

  private KeyView web;
  private KeyView release;

  /** At a desk's width and a phone's, where nothing may stick out. */
  private static void photograph(Page tab, String name) {
    for (int width : List.of(1100, 360)) {
      tab.setViewportSize(width, 480);
      tab.screenshot(
          new Page.ScreenshotOptions()
              .setFullPage(true)
              .setPath(Path.of("target/console/%s-%d.png".formatted(name, width))));
      assertThat(tab.evaluate("document.documentElement.scrollWidth")).as(name).isEqualTo(width);
    }
    assertThat(tab.locator("h1").count()).as(name).isOne();
    assertThat(tab.locator(":is(input:not([type=hidden]), select):not(label *)").count())
        .as("fields without a label in %s", name)
        .isZero();
  }

  private static void photographAll(Page tab, String stage) {
    for (String page : PAGES) {
      assertThat(go(tab, page)).as(text(tab)).isEqualTo(200);
      photograph(tab, stage + "-" + page.replace("./", "overview"));
    }
  }

  private static List<String> answers(Page tab) {
    go(tab, "./");
    return tab.locator(".answer").allInnerTexts();
  }

  @Test
  @Order(1)
  void aNewPairIsToldWhatToDoNext() throws IOException {
    Page tab = open(coordinator);
    assertThat(answers(tab)).containsExactly("No keys yet", "Nothing to recover");
    assertThat(text(tab)).contains("splitpen key create");
    photographAll(tab, "empty");
    try (var alone = LocalParty.init(PartyRole.COSIGNER, dir.resolve("alone")).start()) {
      Page lonely = open(alone);
      assertThat(answers(lonely)).startsWith("No");
      assertThat(text(lonely)).contains("not paired");
      photographAll(lonely, "unpaired");
    }
  }

  @Test
  @Order(2)
  void recoveryIsYesOnlyWithABackupAKitAndProvenSheets() {
    web = pair.createKey("www.example.com");
    Page tab = open(coordinator);
    assertThat(answers(tab)).containsExactly("Yes", "No");
    assertThat(text(tab)).contains("No backup");
    var ops = LocalCommittee.of("ops", 2, List.of(Curve.P256), "Dana", "Emil", "Farah", "Gus");
    pair.add(ops);
    pair.awaitBoth(web, web.epoch(), true);
    release = pair.createKey("release");
    assertThat(answers(tab)).containsExactly("Yes", "No");
    assertThat(text(tab)).contains("splitpen kit export");
    coordinator.exportKit(dir.resolve("kit"));
    var challenge = Challenge.parse(coordinator.admin.drill("ops").challenge());
    for (int sheet = 1; sheet <= 3; sheet++) {
      assertThat(answers(tab)).endsWith(sheet <= 2 ? "No" : "Yes");
      coordinator.admin.answerDrill(
          challenge.answer(Sheet.of(ops.committee(), sheet, ops.shares(sheet))).text());
    }
    go(tab, "committees");
    assertThat(text(tab))
        .contains("3 of 4 proven")
        .containsPattern("Farah\\s+20.*\\s+4\\s+Gus\\s+Never");

    coordinator.sql("update committee set own = not own");
    assertThat(answers(tab)).endsWith("This party, yes");
    coordinator.sql("update committee set own = not own");
  }

  @Test
  @Order(3)
  void signingIsYesOnlyWhileBothPartiesWouldSign() {
    Page tab = open(coordinator);
    LocalTime later = LocalTime.now(ZoneOffset.UTC).withSecond(0).withNano(0).plusHours(2);
    var causes =
        Map.of(
            "hours: %s-%s UTC".formatted(later, later.plusHours(1)),
            "Outside the hours of the policy at",
            "rate: 1/day",
            "The rate of the policy at");
    for (LocalParty party : List.of(coordinator, cosigner)) {
      causes.forEach((rules, cause) -> {
        setPolicy(party, web, rules);
        if (rules.startsWith("rate")) {
          assertThat(answers(tab)).startsWith("Yes");
          pair.sign(web);
        }
        assertFails(ProblemType.POLICY_REFUSED, () -> pair.sign(web));
        int records = party.records().size();
        assertThat(answers(tab)).startsWith("In part");
        assertThat(text(tab)).contains("1 of 2 keys can sign", cause + " the " + party.role);
        assertThat(party.records()).as("looking is not recorded").hasSize(records);
      });
      party.sql("update policy set rules = '{\"expires\":\"2020-01-01T00:00:00Z\"}'");
      answers(tab);
      assertThat(text(tab)).contains("The policy at the %s has expired".formatted(party.role));
      setPolicy(party, web, "{}");
      party.admin.setEnabled(web.id(), false);
      answers(tab);
      assertThat(text(tab)).contains("Disabled at the " + party.role);
      party.admin.setEnabled(web.id(), true);
    }
    coordinator.sql("update peer set faults = 100");
    assertThat(answers(tab)).startsWith("No");
    assertThat(text(tab)).contains("The cosigner is refused");
    pair.mend();
    cosigner.close();
    assertThat(answers(tab)).startsWith("No");
    assertThat(text(tab)).contains("The cosigner is not ready: cannot reach");
    photographAll(tab, "outage");
    cosigner.start();
    assertThat(answers(tab)).startsWith("Yes");
    pair.assertSigns(web);
  }

  @Test
  @Order(4)
  void aBusyPairShowsItsKeysRequestsAndAlarms() throws IOException {
    var ca = OpensslCa.in(Files.createDirectory(dir.resolve("ca")));
    Desk desk = Desk.of(coordinator);
    desk.run("cert", "import", web.name(), ca.issue(web, "web.pem", 12)).succeeds();
    desk.run("cert", "import", release.name(), ca.issue(release, "release.pem", 400)).succeeds();
    Path build = enrol(coordinator, "build-1", Role.SIGNER, null, release.id());
    Path ana = enrol(coordinator, "ana", Role.APPROVER, "ana's PIN");
    Path bo = enrol(coordinator, "bo", Role.APPROVER, null);
    enrol(coordinator, "cy", Role.APPROVER, null);
    setPolicy(coordinator, release, "rate: 100/h\napprovals: {need: 2, from: [ana, bo, cy]}");
    try (var signer = new PartyClient(Profile.read(build));
        var first = new PartyClient(Profile.read(ana));
        var second = new PartyClient(Profile.read(bo))) {
      new RequestClient(second).deny(askForWindow(build, release, 99, "Nightly").id(), "Too many");
      assertFails(
          ProblemType.AWAITING_APPROVAL, () -> signer.sign(release.id(), LocalPair.DIGEST, null));
      String open = askForWindow(build, release, 2, "Hotfix 2.0.3").id();
      new RequestClient(first).approve(open, "ana's PIN");
      new RequestClient(second).approve(open, null);
      new RequestClient(second).approve(askForWindow(build, release, 12, "Release 2.1").id(), null);
    }
    Page tab = open(coordinator);
    assertThat(answers(tab)).containsExactly("Yes", "Yes");
    assertThat(text(tab)).contains("2 requests wait", "The certificate expires in 11 days");
    photograph(tab, "well");

    coordinator.admin.createKey(
        new NewKey("a long name ".repeat(10).strip(), "P-384", null, null, null));
    coordinator.admin.deleteKey(pair.createKey("x".repeat(128)).id());
    cosigner.admin.setEnabled(pair.createKey("ssh-ca").id(), false);
    coordinator.store.change(tables ->
        tables.alarms().raise("the client build-2 is locked after 10 wrong PINs in a row"));
    assertThat(answers(tab)).containsExactly("In part", "In part");
    photographAll(tab, "full");
    go(tab, "keys");
    assertThat(text(tab))
        .containsPattern("release\\s+P-256\\s+With approval\\s+Backed up\\s+Until 20")
        .containsPattern("ssh-ca\\s+P-256\\s+Disabled\\s+At risk\\s+None")
        .containsPattern("name\\s+P-384\\s+Ready\\s+No backup")
        .containsPattern("xxx\\s+P-256\\s+To be deleted");
    go(tab, "key?name=release");
    assertThat(text(tab)).contains("rate: 100/h", "CN=www", release.publicKey());
    photograph(tab, "full-key");
    go(tab, "key?name=" + "x".repeat(128));
    photograph(tab, "full-key-deleting");
    Page approver = open(ana);
    go(approver, "requests");
    assertThat(text(approver)).contains(HexFormat.of().formatHex(LocalPair.DIGEST));
    photograph(approver, "approver-requests");
    approver.emulateMedia(new Page.EmulateMediaOptions().setColorScheme(ColorScheme.DARK));
    photograph(approver, "approver-requests-dark");
    Page there = open(cosigner);
    await()
        .pollInSameThread()
        .atMost(Duration.ofSeconds(30))
        .until(() -> answers(there).getFirst().equals("In part"));
    photographAll(there, "cosigner");
  }

  @Test
  @Order(5)
  void eachRoleSeesItsOwnPagesAndNoMoreThanTheApiTellsIt() {
    coordinator.store.change(tables -> tables.alarms().raise("for overseers"));
    Path auditor = enrol(coordinator, "audrey", Role.AUDITOR, null);
    Path outsider = enrol(coordinator, "di", Role.APPROVER, null);
    Path otherSigner = enrol(coordinator, "nginx", Role.SIGNER, null, web.id());
    var hidden =
        Map.of(
            auditor, List.of("Gus", "asks to sign"),
            outsider, List.of(web.name(), "release", "for overseers", "build-1"),
            otherSigner, List.of("release", "ssh-ca", "for overseers", "build-1", "kit export"));
    hidden.forEach((profile, words) -> {
      Page tab = open(profile);
      var menu = tab.locator("header a").all().stream().map(it -> it.getAttribute("href")).toList();
      for (String page : PAGES) {
        assertThat(go(tab, page)).as(page).isEqualTo(menu.contains(page) ? 200 : 403);
        assertThat(tab.content()).as(page).doesNotContain(words);
      }
      go(tab, "./");
      photograph(tab, Profile.read(profile).role() + "-overview");
    });
    Page signer = open(otherSigner);
    assertThat(go(signer, "key?name=release")).isEqualTo(404);
    String ungranted = text(signer);
    go(signer, "key?name=never");
    assertThat(text(signer)).isEqualTo(ungranted);
    photograph(signer, "notice");

    Page asker = open(profileOf(coordinator, "build-1"));
    go(asker, "requests");
    assertThat(text(asker)).contains("Release 2.1");
    assertThat(asker.locator("form").count()).isZero();
    coordinator.sql("update client set revoked = 1 where name = 'build-1'");
    assertThat(go(asker, "requests")).isEqualTo(401);
    coordinator.sql("update client set revoked = 1 where name in ('bo', 'cy')");
    assertThat(text(open(coordinator)))
        .containsPattern("release\\s+Too few of the policy's approvers");
  }

  private static List<String> search(Page tab, Map<String, String> fields) {
    go(tab, "log");
    tab.locator("form summary").click();
    fields.forEach((name, value) -> tab.locator("[name=%s]".formatted(name)).fill(value));
    follow(tab, () -> control(tab, BUTTON, "Search").click());
    return tab.locator("tbody tr").allInnerTexts();
  }

  @Test
  @Order(6)
  void theLogIsSearchedAndPaged() {
    for (int i = 0; i < 60; i++) {
      coordinator.admin.sign(
          web.id(), HexFormat.of().parseHex("ab%02x".formatted(i).repeat(16)), null);
    }
    Page tab = open(coordinator);
    String digest = "ab07".repeat(16);
    for (String typed : List.of(digest + "  app.jar", " SHA256:" + digest, "AB07AB")) {
      assertThat(search(tab, Map.of("digest", typed)))
          .singleElement()
          .asString()
          .contains("ab07ab07");
    }
    tab.locator("tbody summary").click();
    assertThat(text(tab)).contains(digest, "previous");
    photograph(tab, "log-record");
    assertThat(search(tab, Map.of("text", "too MANY")))
        .singleElement()
        .asString()
        .contains("request.deny");
    LocalDate today = LocalDate.now(ZoneOffset.UTC);
    assertThat(search(tab, Map.of("to", today.minusDays(2).toString()))).isEmpty();
    assertThat(text(tab)).contains("No record matches");
    assertThat(search(tab, Map.of("key", web.name(), "digest", "ab", "to", today.toString())))
        .hasSize(50);
    follow(tab, () -> control(tab, LINK, "Older").click());
    assertThat(tab.locator("tbody tr").allInnerTexts())
        .hasSize(10)
        .last()
        .asString()
        .contains("ab00ab00");
    assertThat(control(tab, LINK, "Older").count()).isZero();
    go(tab, "log?outcome=refused");
    assertThat(tab.locator("tbody .mark").allInnerTexts()).containsOnly("refused");

    assertThat(search(tab, Map.of("digest", "not-hex", "text", "kept"))).isEmpty();
    assertThat(text(tab)).contains("The digest is not in hex");
    assertThat(tab.locator("[name=text]").inputValue()).isEqualTo("kept");
    photograph(tab, "log-mistake");
    search(tab, Map.of("key", "never"));
    assertThat(text(tab)).contains("No key has that name");

    coordinator.admin.call("POST", "/v1/audit/exports", null);
    coordinator.admin.call("POST", "/v1/audit/archives", new NewArchive(null));
    go(tab, "log");
    assertThat(text(tab)).contains("are in archive files, and are not searched here");
  }

  @Test
  @Order(7)
  void keysAreFoundAndPagedAndAPartyThatIsDownIsExplained() {
    for (int i = 0; i < 52; i++) {
      // No committee has this curve, which spares the time of backups.
      var order = new NewKey("Host %02d".formatted(i), "secp256k1", null, null, null);
      cosigner.store.shares().destroyAll(List.of(coordinator.admin.createKey(order).id()));
    }
    coordinator.sql("update signing_key set imported = true where name = 'Host 51'");
    Page tab = open(coordinator);
    assertThat(text(tab)).containsPattern("Host 07 and 44 more\\s+The cosigner has no share");
    go(tab, "keys?search=host");
    follow(tab, () -> control(tab, LINK, "Next").click());
    assertThat(tab.locator("tbody th").allInnerTexts())
        .containsExactly("Host 50", "Host 51 imported");
    photograph(tab, "keys-paged");
    follow(tab, () -> control(tab, LINK, "Host 51").click());
    assertThat(text(tab)).contains("once whole in a file", "Cannot sign");
    coordinator.close();
    go(tab, "./");
    assertThat(text(tab)).contains("the coordinator", "Next:");
    photograph(tab, "down");
    coordinator.start();
    assertThat(answers(tab)).startsWith("In part");
    // Without its identity key, a party serves only the connections that are open.
    coordinator.admin.status();
    coordinator.store.hsm().destroy(coordinator.store.labels().identityKey());
    await().pollInSameThread().until(() -> answers(tab).getFirst().equals("No"));
    assertThat(text(tab)).contains("The HSM of the coordinator is unavailable");
  }
}
