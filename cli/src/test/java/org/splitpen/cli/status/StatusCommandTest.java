package org.splitpen.cli.status;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.splitpen.api.PartyRole;
import org.splitpen.api.Problem;
import org.splitpen.api.Role;
import org.splitpen.api.peers.PeerView;
import org.splitpen.api.status.Status;

class StatusCommandTest {
  @ParameterizedTest
  @CsvSource({
    "COORDINATOR, true,  true,  false, 0",
    "COORDINATOR, true,  false, false, 4",
    "COORDINATOR, true,  true,  true,  3",
    "COORDINATOR, false, false, false, 1",
    "COSIGNER,    true,  false, false, 0",
    "COSIGNER,    false, true,  false, 1"
  })
  void theExitStatusSaysWhyNothingSigns(
      PartyRole role, boolean hsm, boolean reachable, boolean refused, int expected) {
    int exit = 0;
    try {
      StatusCommand.judge(status(role, hsm, reachable, refused));
    } catch (Problem problem) {
      exit = problem.type().exitStatus();
    }
    assertThat(exit).isEqualTo(expected);
  }

  @Test
  void itSaysWhatIsNotProtected() {
    assertThat(StatusCommand.describe(status(PartyRole.COORDINATOR, true, true, false)))
        .contains(
            "SoftHSM",
            "3, of which 2 with no backup",
            "ALARM",
            "look here",
            "web, mail: no backup",
            "next: add a committee");
  }

  private static Status status(PartyRole role, boolean hsm, boolean reachable, boolean refused) {
    var peer = new PeerView("b", PartyRole.COSIGNER, "bb", null, null, reachable, null, 8, refused);
    return new Status(
        "a",
        role,
        "aa",
        "1",
        "https://a:1",
        "admin",
        Role.ADMIN,
        new Status.Hsm("t", true, hsm, null),
        3,
        2,
        List.of(new Status.Risk(List.of("web", "mail"), "no backup", "add a committee")),
        List.of(),
        List.of(),
        List.of(peer),
        List.of(new Status.Alarm(Instant.EPOCH, "look here")),
        Instant.EPOCH,
        List.of(),
        List.of(),
        null);
  }
}
