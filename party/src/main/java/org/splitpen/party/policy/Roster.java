package org.splitpen.party.policy;

import java.time.Instant;
import java.util.Map;
import java.util.TreeMap;
import org.splitpen.api.PartyRole;
import org.splitpen.api.Problem;
import org.splitpen.api.Role;
import org.splitpen.api.policy.PolicyView;
import org.splitpen.store.Tables;
import org.splitpen.store.clients.Client;

/**
 * Whom a policy at this party may name.
 *
 * @param clients by name, the fingerprint of each that may ask for signatures
 * @param approvers the same, of each approver
 */
record Roster(PartyRole role, Map<String, String> clients, Map<String, String> approvers) {
  static Roster of(Tables tables, PartyRole role) {
    var clients = new TreeMap<String, String>();
    var approvers = new TreeMap<String, String>();
    Instant now = Instant.now();
    for (Client client : tables.clients().all()) {
      boolean signs = client.role() == Role.SIGNER || client.role() == Role.ADMIN;
      if (client.isEnrolled(now) && client.role() == Role.APPROVER) {
        approvers.put(client.name(), client.id());
      } else if (client.isEnrolled(now) && signs && role == PartyRole.COORDINATOR) {
        clients.put(client.name(), client.id());
      }
    }
    tables.trusted().all().forEach(it -> clients.put(it.name(), it.id()));
    return new Roster(role, clients, approvers);
  }

  /** Just those whom these rules name, each with a key of its own. */
  static Roster named(PolicyView rules, PartyRole role) {
    var clients = new TreeMap<String, String>();
    var approvers = new TreeMap<String, String>();
    if (rules.clients() != null) {
      rules.clients().forEach(name -> clients.put(name, "client " + name));
    }
    if (rules.approvals() != null) {
      rules.approvals().from().forEach(name -> approvers.put(name, "approver " + name));
    }
    return new Roster(role, clients, approvers);
  }

  String client(String name) {
    return known(
        name,
        clients,
        role == PartyRole.COSIGNER ? "a trusted client" : "a signer or an administrator",
        role == PartyRole.COSIGNER
            ? "pin it first with splitpen client trust NAME IDENTITY"
            : "invite it first, and let it join");
  }

  String approver(String name) {
    return known(
        name, approvers, "an approver", "invite it first with --role approver, and let it join");
  }

  /** Whether the approver is that client, and so cannot approve its requests. */
  boolean areOne(String client, String approver) {
    return new Asker(clients.getOrDefault(client, ""), client, null)
        .is(approvers.getOrDefault(approver, ""), approver);
  }

  private String known(String name, Map<String, String> among, String what, String remedy) {
    if (among.containsKey(name)) {
      return name;
    }
    String next =
        among.keySet().stream()
            .filter(name::equalsIgnoreCase)
            .findFirst()
            .map("names keep their case: there is \"%s\""::formatted)
            .orElse(name.contains(",") ? "put a list in brackets: [one, two]" : remedy);
    throw Problem.badRequest("\"%s\" is not %s at this %s".formatted(name, what, role), next);
  }
}
