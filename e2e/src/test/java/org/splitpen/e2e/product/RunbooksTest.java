package org.splitpen.e2e.product;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.extension.TestWatcher;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.splitpen.api.PartyRole;

/**
 * One site lives through every runbook, in order. After each loss OpenSSL signs through the key
 * file from the first day, and verifies under the public key from the first day.
 */
@ExtendWith(SharedPair.class)
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
@Tag("slow")
class RunbooksTest {
  private static final String SETUP = "docs/runbooks/setup.md";
  private static final String RESTORE = "docs/runbooks/restore.md";
  private static final PartyRole COORDINATOR = PartyRole.COORDINATOR;
  private static final PartyRole COSIGNER = PartyRole.COSIGNER;

  private Site site;
  private Guide guide;
  private boolean broken;

  @RegisterExtension
  final TestWatcher watcher =
      new TestWatcher() {
        @Override
        public void testFailed(ExtensionContext context, Throwable cause) {
          broken = true;
        }
      };

  @BeforeEach
  void skipOnceTheSiteIsBroken() {
    assumeFalse(broken);
  }

  @BeforeAll
  void open(Pair pair, @TempDir Path shared) throws IOException {
    site = new Site(pair.shell(), shared);
    guide = site.guide;
  }

  @AfterAll
  void close() throws IOException {
    site.close();
  }

  private int epoch() {
    return site.web.json("splitpen key show www").get("epoch").asInt();
  }

  private void assertRestored(String printed, int epochBefore) {
    assertThat(printed).contains("Verification: OK");
    Openssl.assertSigns(site.web);
    assertThat(epoch()).as("a restored key is refreshed").isGreaterThan(epochBefore);
    assertThat(site.type(COORDINATOR, "splitpen status")).doesNotContain("no backup", "no kit");
    for (PartyRole role : PartyRole.values()) {
      assertThat(site.type(role, "splitpen policy show www")).isEqualTo("rate: 1000/s\n");
    }
  }

  private void loseAndRestore(PartyRole lost) throws IOException {
    int epoch = epoch();
    site.destroy(lost);
    Openssl.assertSignsNothing(site.web, lost.toString());
    site.newMachine(lost);
    guide.with("the survivor", site.parties.get(lost == COSIGNER ? COORDINATOR : COSIGNER));
    assertRestored(guide.follow(RESTORE, lost == COSIGNER ? "([2-8]|10)\\." : "\\d"), epoch);
  }

  @Test
  @Order(1)
  void aCommitteeIsSetUpAndDrilled() throws IOException {
    List.of("ana", "bo", "cy").forEach(site::newLaptop);
    assertThat(guide.follow(SETUP, "\\d")).contains("vault, epoch 1, any 2 of 3");
    for (PartyRole role : PartyRole.values()) {
      site.type(role, "echo 'rate: 1000/s' > policy.yaml; splitpen policy set www policy.yaml");
    }
    assertThat(guide.follow("docs/recovery.md", "Staying"))
        .contains("1 of 3 proven in the last 90 days");
    Openssl.assertSigns(site.web);
  }

  @Test
  @Order(2)
  void aLostSheetIsRepaired() throws IOException {
    String before = site.laptop("cy").ok("grep '^[0-9][0-9] ' safe.txt");
    site.newLaptop("cy");
    assertThat(guide.follow("docs/runbooks/repair.md", "\\d")).contains("This is the sheet of cy");
    assertThat(site.laptop("cy").ok("grep '^[0-9][0-9] ' safe.txt")).isEqualTo(before);
  }

  @Test
  @Order(3)
  void aCustodianLeaves() throws IOException {
    site.newLaptop("di");
    guide.follow("docs/runbooks/reshare.md", "\\d");
    assertThat(site.type(COSIGNER, "splitpen status")).contains("vault, epoch 2");
    site.laptop("bo")
        .run("splitpen custodian check --committee \"$SPOKEN\"/media/stick/vault.json")
        .fails(1, "epoch 1");
  }

  @Test
  @Order(4)
  void theCoordinatorIsLost() throws IOException {
    loseAndRestore(COORDINATOR);
  }

  @Test
  @Order(5)
  void theCosignerIsLost() throws IOException {
    loseAndRestore(COSIGNER);
  }

  /** The cosigner has taken the commit and destroyed its old share, and the coordinator has not. */
  @Test
  @Order(6)
  void theCoordinatorIsLostInTheMiddleOfARefresh() throws Exception {
    try (var database =
            DriverManager.getConnection(
                "jdbc:sqlite:" + site.parties.get(COORDINATOR).file("party/splitpen.db"));
        var sql = database.createStatement()) {
      sql.execute(
          "create trigger halt before update on key_run when upper(new.state) = 'TAKEN' begin select raise(abort, 'halt'); end");
    }
    site.type(COORDINATOR, "if splitpen key refresh www; then false; fi");
    assertThat(site.type(COSIGNER, "splitpen key show www"))
        .containsPattern("epoch +" + (epoch() + 1));

    loseAndRestore(COORDINATOR);
  }

  @Order(7)
  @ParameterizedTest
  @EnumSource(PartyRole.class)
  void aDatabaseComesBackFromBeforeARefresh(PartyRole role) {
    site.kill(role);
    site.type(role, "mkdir -p old; cp ~/party/splitpen.db* old");
    site.start(role);
    site.type(COORDINATOR, "splitpen key refresh www");
    site.kill(role);
    site.type(role, "rm ~/party/splitpen.db*; mv old/* ~/party");
    site.start(role);

    site.type(role, "until splitpen status | grep 'was behind'; do sleep 1; done");
    Openssl.assertSigns(site.web);
  }

  @Test
  @Order(8)
  void theKeysMoveToANewCommittee() throws IOException {
    List.of("ana", "bo", "cy").forEach(site::newLaptop);
    guide
        .replacing("--name vault", "--name safe")
        .replacing(
            "setup/committee.json /media/stick/vault", "setup/committee.json /media/stick/safe");
    site.web.ok("rm -r \"$SPOKEN\"/media/stick/*");
    guide.with("the organiser's laptop", site.machine()).follow(SETUP, "[1-4]");

    assertThat(guide.follow("docs/runbooks/new-committee.md", "\\d"))
        .containsPattern("www .* safe");
    Openssl.assertSigns(site.web);
  }

  @Test
  @Order(9)
  void bothAreLostWithEveryLaptop() throws IOException {
    int epoch = epoch();
    List.of(COORDINATOR, COSIGNER).forEach(site::destroy);
    List.of("ana", "bo", "cy").forEach(site::loseAllButTheSheet);

    guide.follow(RESTORE, "If both");
    for (PartyRole role : List.of(COSIGNER, COORDINATOR)) {
      site.web.ok("rm -rf \"$SPOKEN\"/media/stick/restore");
      site.newMachine(role);
      guide.follow(RESTORE, "[3-6]\\.");
    }
    guide.follow(RESTORE, "7\\.");
    guide.with("the new machine", site.parties.get(COSIGNER)).follow(RESTORE, "8\\.");
    guide.with("the new machine", site.parties.get(COORDINATOR));

    assertRestored(guide.follow(RESTORE, "([89]|10)\\."), epoch);
  }
}
