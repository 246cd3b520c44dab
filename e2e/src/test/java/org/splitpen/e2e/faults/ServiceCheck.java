package org.splitpen.e2e.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.splitpen.api.Problem;
import org.splitpen.api.keys.KeyView;
import org.splitpen.api.keys.Refresh;
import org.splitpen.api.peers.PeerView;

/** Whether everything works again, and every key is still there. */
record ServiceCheck(
    Installation installation,
    Keys keys,
    Backups backups,
    ModuleClient module,
    Signatures signatures,
    Breaches breaches) {
  /** Every replica, so that a spare one cannot hide another's failure. */
  boolean resumes(Duration patience) {
    return breaches.unlessSoon(
            Promise.RESUMES,
            patience,
            () -> Waiting.forAll(installation.parties(), Party::requireReady))
        && breaches.unlessSoon(Promise.RESUMES, patience, this::requirePeers)
        && breaches.unlessSoon(Promise.NO_KEY_LOST, patience, this::requireKeys)
        && breaches.unlessSoon(Promise.RESUMES, patience, this::requireSignatures);
  }

  /** A link outlives the shares that it was made from, so only a refresh shows that both open. */
  void proveShares(Keys.Key key, Duration patience) {
    breaches.unlessSoon(
        Promise.NO_KEY_LOST,
        patience,
        () -> {
          try {
            keys.refreshed(installation.coordinator().admin().refresh(key.id(), new Refresh(null)));
          } catch (Problem e) {
            fail("%s cannot be refreshed: %s", key.name(), e.detail());
          }
          requireSigns(key);
        });
  }

  private void requirePeers() {
    for (Replica replica : installation.coordinator().replicas) {
      PeerView cosigner = replica.direct().peers().getFirst();
      boolean allAnswer =
          cosigner.replicas() == null
              || cosigner.replicas().stream().allMatch(it -> it.trouble() == null);
      if (!cosigner.reachable() || !allAnswer) {
        fail("%s does not reach %s", replica.name, cosigner);
      }
    }
    // Eight of these and only an administrator brings the peer back, so no fault may count as one.
    for (Party party : installation.parties()) {
      assertThat(party.admin().peers())
          .as("the %s blames its peer", party.role)
          .allMatch(it -> it.faults() == 0);
    }
  }

  private void requireKeys() {
    Map<Keys.Key, Long> reported =
        keys.all().stream().collect(Collectors.toMap(it -> it, keys::epochOf));
    for (Party party : installation.parties()) {
      Map<String, KeyView> held =
          party.admin().keys().stream().collect(Collectors.toMap(KeyView::id, it -> it));
      reported.forEach((key, epoch) -> {
        KeyView view = held.get(key.id());
        if (view == null
            || !view.publicKey().equals(key.point())
            || view.epoch() < epoch
            || !view.backedUp()) {
          fail(
              "%s was reported at epoch %d, and the %s has %s",
              key.name(), epoch, party.role, view);
        }
        if (!view.enabled() && backups.hasLost(party, key.name())) {
          party.admin().setEnabled(key.id(), true);
          backups.enabled(party, key.name());
        }
      });
    }
  }

  private void requireSignatures() {
    // A key that is reported late may have been lost by the last restore.
    requireKeys();
    List<Keys.Key> busy = keys.busy();
    busy.forEach(this::requireSigns);
    Keys.Key key = busy.getFirst();
    for (Replica replica : installation.coordinator().replicas) {
      signatures.ask(
          key,
          digest ->
              Optional.of(
                  HexFormat.of()
                      .parseHex(replica.direct().sign(key.id(), digest, null).signature())));
    }
  }

  private void requireSigns(Keys.Key key) {
    if (!signatures.ask(key, module)) {
      fail("%s does not sign through the module", key.name());
    }
  }
}
