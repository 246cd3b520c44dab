package org.splitpen.party.policy;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.splitpen.api.policy.PolicyView;

/** A policy's rules, ready to judge by. */
public final class Policy {
  static final Policy NONE = new Policy(PolicyView.NONE);

  private final PolicyView view;
  private final @Nullable Rate rate;
  private final List<Hours> hours;

  Policy(PolicyView view) {
    this.view = view;
    this.rate = view.rate() == null ? null : Rate.parse(view.rate());
    this.hours =
        view.hours() == null ? List.of() : view.hours().stream().map(Hours::parse).toList();
  }

  public PolicyView view() {
    return view;
  }

  public boolean namesClients() {
    return view.clients() != null;
  }

  public boolean needsApproval() {
    return view.approvals() != null;
  }

  /** Whether a signature uses something up. */
  public boolean counts() {
    return rate != null || needsApproval();
  }

  @Nullable Rate rate() {
    return rate;
  }

  /** Empty for all hours. */
  List<Hours> hours() {
    return hours;
  }
}
