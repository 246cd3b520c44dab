package org.splitpen.api.status;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.splitpen.api.PartyRole;
import org.splitpen.api.Role;
import org.splitpen.api.committees.CommitteeView;
import org.splitpen.api.peers.PeerView;

/**
 * How a party is doing, as far as the caller's role may know.
 *
 * @param client the caller's own name
 * @param keys how many keys the caller can see
 * @param unrecoverable the keys that could not be recovered today; as with alarms, not for all
 *     roles
 * @param awaitingRefresh restored keys whose shares have not yet been refreshed
 * @param alarms the newest ones; empty unless the caller is an administrator or an auditor
 * @param time the party's clock
 * @param expiring the keys whose certificates have ended or soon will, the first to end first
 * @param deleting the keys that wait to be deleted
 * @param suspended the time of the backup that the party was made from, until it is confirmed
 */
public record Status(
    String name,
    PartyRole role,
    String fingerprint,
    String version,
    String url,
    String client,
    Role clientRole,
    Hsm hsm,
    int keys,
    int keysWithoutBackup,
    List<Risk> unrecoverable,
    List<String> awaitingRefresh,
    List<CommitteeView> committees,
    List<PeerView> peers,
    List<Alarm> alarms,
    Instant time,
    List<Dated> expiring,
    List<Dated> deleting,
    @Nullable Instant suspended) {

  /**
   * The party's HSM.
   *
   * @param software it is SoftHSM, which is files and a PIN
   */
  public record Hsm(String token, boolean software, boolean available, @Nullable String trouble) {}

  /** Keys, by name, that could not be recovered for one reason. */
  public record Risk(List<String> keys, String reason, String next) {}

  /** Something that an administrator should look into. It stays until one clears it. */
  public record Alarm(Instant time, String text) {}

  /** A key, by name, and when something happens to it. */
  public record Dated(String key, Instant time) {}
}
