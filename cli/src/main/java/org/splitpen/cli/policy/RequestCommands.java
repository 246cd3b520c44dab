package org.splitpen.cli.policy;

import static java.util.stream.Collectors.joining;

import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.events.Event.ID;
import org.splitpen.api.Times;
import org.splitpen.api.approvals.RequestClient;
import org.splitpen.api.approvals.RequestView;
import org.splitpen.api.approvals.RequestView.State;
import org.splitpen.api.client.PartyClient;
import org.splitpen.api.profile.Profile;
import org.splitpen.cli.shell.Invocation;
import org.splitpen.cli.shell.PinSource;
import org.splitpen.cli.shell.Table;
import org.splitpen.cli.signing.RemoteKey;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code splitpen request}. */
@Command(
    name = "request",
    description = "Ask for approval to sign, and answer those who ask.",
    footer = "  splitpen request list")
public final class RequestCommands {
  private static final String ID = "From splitpen request list.";

  private final Invocation call;

  public RequestCommands(Invocation call) {
    this.call = call;
  }

  @Command(
      description = {
        "Ask for a window: so many signatures by this client, within a time after its approval.",
        "It asks at each party whose policy has approvals."
      },
      footer = "  splitpen request open release --count 3 --for 30m --reason 'Version 2.4'")
  void open(
      @Parameters(paramLabel = "KEY", description = "The key's name.") String name,
      @Option(names = "--count", required = true, paramLabel = "N", description = "How many.")
          int count,
      @Option(
              names = "--for",
              required = true,
              paramLabel = "TIME",
              description = "How long it lasts, such as 30m; at most 24h.")
          String length,
      @Option(
              names = "--reason",
              required = true,
              paramLabel = "TEXT",
              description = "What the approvers read.")
          String reason,
      @Option(names = "--wait", description = "Return once it is approved; exit 3 if it is not.")
          boolean wait,
      @Mixin PinSource pin) {
    Duration time = Times.length(length);
    try (var key = new RemoteKey(call, "request open", name, pin)) {
      List<RequestView> opened = key.openWindow(count, time, reason);
      if (opened.isEmpty()) {
        call.note("No party's policy for %s has approvals, so nothing waits.".formatted(name));
      }
      opened.forEach(it -> call.note("Waiting: %s.".formatted(it.waitingFor())));
      if (wait && !opened.isEmpty()) {
        opened = WindowWait.until(key, opened);
        call.note("Approved.");
      }
      call.report(opened, opened.stream().map(it -> it.id() + "\n").collect(joining()));
    }
  }

  @Command(
      description = "List the requests that wait for approval.",
      footer = "  splitpen request list")
  void list(
      @Option(
              names = "--all",
              description = "Open windows too, and what has ended in the last day.")
          boolean all) {
    try (var party = call.connect()) {
      List<RequestView> requests = new RequestClient(party).list(all);
      var table =
          new Table().row("ID", "PARTY", "KEY", "CLIENT", "STATE", "AGREED", "UNTIL", "ASKS FOR");
      for (RequestView it : requests) {
        table.row(
            it.id(),
            it.party(),
            it.keyName(),
            it.client(),
            state(it),
            agreed(it),
            it.expires(),
            asks(it));
      }
      if (requests.isEmpty()) {
        call.note("No request waits.");
      }
      call.report(requests, requests.isEmpty() ? "" : table.drain());
    }
  }

  @Command(description = "Agree to a request.", footer = "  splitpen request approve 5f0c2a91d3e7")
  void approve(@Parameters(paramLabel = "ID", description = ID) String id, @Mixin PinSource pin) {
    Profile profile = call.profiles().read();
    try (var party = new PartyClient(profile)) {
      RequestView request =
          pin.open(call.host(), profile).use(it -> new RequestClient(party).approve(id, it));
      call.note("You agreed: " + describe(request));
      call.done(
          request,
          request.state() == State.WAITING
              ? "Still waiting: %s.".formatted(request.waitingFor())
              : "It has its approvals.");
    }
  }

  @Command(
      description = "Refuse a request, or close an open window. One no is enough.",
      footer = "  splitpen request deny 5f0c2a91d3e7 --reason 'No release is planned'")
  void deny(
      @Parameters(paramLabel = "ID", description = ID) String id,
      @Option(names = "--reason", paramLabel = "TEXT", description = "For the audit log.")
          @Nullable String reason) {
    try (var party = call.connect()) {
      RequestView request = new RequestClient(party).deny(id, reason);
      call.done(request, "Denied: " + describe(request));
    }
  }

  private static String describe(RequestView request) {
    return "%s, with the key %s, %s".formatted(request.client(), request.keyName(), asks(request));
  }

  private static String asks(RequestView request) {
    return request.what() + (request.reason() == null ? "" : ": " + request.reason());
  }

  private static String state(RequestView request) {
    return request.state() == State.APPROVED && request.used() > 0
        ? "approved, %d used".formatted(request.used())
        : request.state().toString();
  }

  private static String agreed(RequestView request) {
    List<String> names = request.approvedBy();
    return "%d of %d%s"
        .formatted(
            names.size(), request.need(), names.isEmpty() ? "" : ": " + String.join(", ", names));
  }
}
