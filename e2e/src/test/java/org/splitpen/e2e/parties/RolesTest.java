package org.splitpen.e2e.parties;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.splitpen.e2e.parties.LocalPair.assertFails;

import java.io.IOException;
import java.net.Socket;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.splitpen.api.Json;
import org.splitpen.api.PartyRole;
import org.splitpen.api.ProblemType;
import org.splitpen.api.Role;
import org.splitpen.api.client.Call;
import org.splitpen.api.client.PartyClient;
import org.splitpen.api.identity.Fingerprint;
import org.splitpen.api.identity.Pem;
import org.splitpen.api.keys.KeyView;
import org.splitpen.api.keys.SignRequest;
import org.splitpen.api.profile.Profile;
import org.splitpen.store.setup.AdminReset;

class RolesTest extends WithPair {
  private static Call soon() {
    return Call.within(Duration.ofSeconds(30));
  }

  @Test
  void aSignerSeesAndUsesOnlyWhatItIsGranted() {
    KeyView granted = pair.createKey("granted");
    KeyView other = pair.createKey("other");
    Profile profile = LocalParty.join(coordinator.invite("web", Role.SIGNER, null, granted.id()));
    try (var web = new PartyClient(profile)) {
      assertThat(web.keys()).containsExactly(granted.withoutChain());
      assertThat(web.keyNamed("other")).isEmpty();
      assertThat(web.sign(granted.id(), LocalPair.DIGEST, "ignored").der()).isNotEmpty();
      assertFails(ProblemType.UNKNOWN_KEY, () -> web.sign(other.id(), LocalPair.DIGEST, null));
      coordinator.admin.ungrant(
          Fingerprint.of(Pem.certificate(profile.certificate()).getPublicKey()), granted.id());
      assertFails(ProblemType.UNKNOWN_KEY, () -> web.sign(granted.id(), LocalPair.DIGEST, null));
    }
  }

  @Test
  void aMisspeltFieldIsRefusedByName() {
    try (var admin = Profile.read(coordinator.folder.adminProfile()).connect()) {
      var order = Map.of("name", "temporary", "role", "signer", "untill", "2030-01-01T00:00:00Z");
      assertThat(
              assertFails(
                      ProblemType.BAD_REQUEST,
                      () -> admin.json("POST", "/v1/invitations", order, soon()))
                  .detail())
          .contains("\"untill\" is unknown");
    }
  }

  @ParameterizedTest
  @EnumSource(PartyRole.class)
  void anAdminResetLocksTheOldProfileOutAndAlarmsBothParties(PartyRole role) {
    LocalParty party = pair.party(role);
    Profile lost = Profile.read(party.folder.adminProfile());
    party.close();
    AdminReset.run(party.folder.root(), role, null);
    party.start();
    try (var old = new PartyClient(lost)) {
      assertFails(ProblemType.NOT_ENROLLED, old::keys);
    }
    for (LocalParty each : List.of(coordinator, cosigner)) {
      await()
          .atMost(Duration.ofSeconds(30))
          .until(() -> each.alarms().stream().anyMatch(it -> it.contains("admin-reset")));
    }
  }

  @Test
  void aRequestThatWasOpenBeforeARevocationGetsNothingAfterIt() throws IOException {
    KeyView key = pair.createKey("held open");
    Profile profile = LocalParty.join(coordinator.invite("lingerer", Role.ADMIN, null));
    byte[] body = Json.MAPPER.writeValueAsBytes(new SignRequest("00", null));
    try (var socket =
        coordinator.beginPost(
            profile, "/v1/keys/" + key.id() + "/signatures", "application/json", body.length)) {
      socket.getOutputStream().write(body, 0, 1);
      pair.sign(key);
      coordinator.admin.revoke(
          Fingerprint.of(Pem.certificate(profile.certificate()).getPublicKey()));
      socket.getOutputStream().write(body, 1, body.length - 1);
      assertThat(new String(socket.getInputStream().readAllBytes(), UTF_8))
          .startsWith("HTTP/1.1 401");
    }
    assertThat(cosigner.signatures(key)).as("only the other client's").hasSize(1);
  }

  @Test
  void strangersWhoNeverSendTheirBodiesAreTurnedAwayPastALimit() throws IOException {
    var sockets = new ArrayList<Socket>();
    try {
      for (int i = 0; i < 24; i++) {
        sockets.add(coordinator.beginPost(null, "/v1/enrolments", "application/json", 100));
      }
      assertThat(new String(sockets.getLast().getInputStream().readAllBytes(), UTF_8))
          .contains("too many strangers");
      assertThat(coordinator.admin.status().name()).isEqualTo("coordinator");
    } finally {
      for (Socket socket : sockets) {
        socket.close();
      }
    }
  }
}
