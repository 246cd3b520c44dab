package org.splitpen.party.console;

import static org.splitpen.api.Role.ADMIN;
import static org.splitpen.api.Role.APPROVER;
import static org.splitpen.api.Role.AUDITOR;
import static org.splitpen.api.Role.SIGNER;

import org.splitpen.api.Role;

/**
 * The entries of the menu. The routes decide who gets in; this only hides links that would fail.
 */
enum Section {
  OVERVIEW("./", "Overview"),
  KEYS("keys", "Keys"),
  REQUESTS("requests", "Requests"),
  PARTIES("parties", "Parties"),
  COMMITTEES("committees", "Committees"),
  LOG("log", "Log");

  final String href;
  final String label;

  Section(String href, String label) {
    this.href = href;
    this.label = label;
  }

  boolean isFor(Role role) {
    return switch (this) {
      case OVERVIEW, PARTIES -> true;
      case KEYS -> role == ADMIN || role == SIGNER || role == AUDITOR;
      case REQUESTS -> role == ADMIN || role == SIGNER || role == APPROVER;
      case COMMITTEES, LOG -> role == ADMIN || role == AUDITOR;
    };
  }
}
