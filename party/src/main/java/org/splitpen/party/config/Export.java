package org.splitpen.party.config;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Base64;
import org.splitpen.api.Json;
import org.splitpen.api.Role;
import org.splitpen.api.config.ConfigFile;
import org.splitpen.api.identity.Identity;
import org.splitpen.api.policy.PolicyView;
import org.splitpen.party.policy.Policies;
import org.splitpen.store.Tables;
import org.splitpen.store.clients.Client;
import org.splitpen.store.peers.Peer;

/** A party's clients, policies and pins, as they are now. */
final class Export {
  private Export() {}

  static ConfigFile unsigned(Tables tables, Identity own, Policies policies) {
    Instant now = Instant.now();
    var clients =
        tables.clients().all().stream()
            .filter(client -> client.isEnrolled(now) && client.role() != Role.COORDINATOR)
            .map(client -> entry(tables, client));
    var peers = tables.peers().pinned().stream().map(peer -> entry(tables, peer));
    var committees =
        tables.committees().all().stream()
            .map(it ->
                new ConfigFile.CommitteeEntry(
                    it.name(),
                    it.own(),
                    Json.MAPPER.readTree(tables.committees().document(it.id()))));
    var trusted =
        tables.trusted().all().stream()
            .map(it -> new ConfigFile.TrustedEntry(it.name(), it.identity()));
    var rules =
        tables.keys().all().stream()
            .map(key ->
                new ConfigFile.PolicyEntry(key.id(), key.name(), policies.view(tables, key.id())))
            .filter(it -> !it.rules().equals(PolicyView.NONE));
    return new ConfigFile(
        own,
        now.truncatedTo(ChronoUnit.SECONDS),
        clients.toList(),
        peers.toList(),
        committees.toList(),
        trusted.toList(),
        rules.toList(),
        "");
  }

  private static ConfigFile.ClientEntry entry(Tables tables, Client client) {
    return new ConfigFile.ClientEntry(
        client.name(),
        client.role(),
        Base64.getEncoder().encodeToString(tables.clients().encodedKey(client.id())),
        client.until(),
        client.pinHash() != null,
        tables.clients().grants(client.id()));
  }

  private static ConfigFile.PeerEntry entry(Tables tables, Peer peer) {

    return new ConfigFile.PeerEntry(
        peer.name(), peer.url(), tables.peers().identityOf(peer.fingerprint()));
  }
}
