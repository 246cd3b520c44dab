package org.splitpen.party.console;

import static org.splitpen.api.Role.ADMIN;
import static org.splitpen.api.Role.APPROVER;
import static org.splitpen.api.Role.AUDITOR;
import static org.splitpen.api.Role.SIGNER;
import static org.splitpen.party.console.Wording.count;

import java.util.ArrayList;
import java.util.List;
import org.splitpen.api.peers.PeerView;
import org.splitpen.api.status.Status;
import org.splitpen.party.access.Act;
import org.splitpen.party.access.Route;
import org.splitpen.party.approvals.Requests;
import org.splitpen.party.console.Verdict.Finding;
import org.splitpen.party.keys.KeyAccess;
import org.splitpen.party.status.Statuses;
import org.splitpen.store.Store;
import org.splitpen.store.keys.Key;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** What every person may open: the first page, the parties, and the style sheet. */
@RestController
final class OverviewPages {
  record Overview(
      List<Verdict> verdicts,
      String waiting,
      List<Finding> upcoming,
      String alarmed,
      List<Status.Alarm> alarms) {}

  record Peer(PeerView peer, Mark state, List<Finding> trouble) {}

  record Parties(Status status, Mark hsm, List<Peer> peers) {}

  private final String style = Pages.resource("style.css");
  private final Store store;
  private final Pages pages;
  private final Statuses statuses;
  private final Checkup checkup;
  private final Requests requests;

  OverviewPages(Store store, Pages pages, Statuses statuses, Checkup checkup, Requests requests) {
    this.store = store;
    this.pages = pages;
    this.statuses = statuses;
    this.checkup = checkup;
    this.requests = requests;
  }

  @GetMapping(path = "/console/", produces = Pages.HTML)
  @Route(
      action = "console.overview",
      roles = {ADMIN, SIGNER, APPROVER, AUDITOR})
  String overview(Act act) {
    List<Key> keys =
        store.read(tables -> KeyAccess.visibleTo(tables, act.caller())).stream()
            .filter(key -> key.deleteAt() == null)
            .toList();
    Status status = statuses.of(act.caller());
    int waiting = requests.list(act, false).size();
    var overview =
        new Overview(
            List.of(
                Verdict.signing(status, keys, checkup.of(act, status, keys)),
                Verdict.recovery(status, keys, statuses.leaveSomeToPeer(keys))),
            waiting == 0 ? "" : count(waiting, "request") + (waiting == 1 ? " waits" : " wait"),
            upcoming(status),
            status.alarms().isEmpty() ? "" : count(status.alarms().size(), "alarm"),
            status.alarms());
    return pages.render(act, Section.OVERVIEW, "overview", "Overview", overview);
  }

  private static List<Finding> upcoming(Status status) {
    var found = new ArrayList<Finding>();
    String renew = "renew with splitpen cert request and splitpen cert import";
    var ended = status.expiring().stream().filter(it -> it.time().isBefore(status.time())).toList();
    var ending = status.expiring().subList(ended.size(), status.expiring().size());
    if (!ended.isEmpty()) {
      found.add(Finding.of(names(ended), "the certificate has expired", renew));
    }
    if (!ending.isEmpty()) {
      found.add(
          Finding.of(names(ending), "the certificate expires" + first(ending, status), renew));
    }
    if (!status.deleting().isEmpty()) {
      found.add(
          Finding.of(
              names(status.deleting()),
              "the share here is to be destroyed" + first(status.deleting(), status),
              Health.DELETING.next()));
    }
    if (!status.awaitingRefresh().isEmpty()) {
      found.add(
          Finding.of(
              status.awaitingRefresh(),
              "restored, and not yet refreshed",
              "it follows by itself once both parties are paired and have the committee"));
    }
    return found;
  }

  private static List<String> names(List<Status.Dated> keys) {
    return keys.stream().map(Status.Dated::key).toList();
  }

  private static String first(List<Status.Dated> keys, Status status) {
    return (keys.size() == 1 ? " " : " soon, the first ")
        + Wording.relative(keys.getFirst().time(), status.time());
  }

  @GetMapping(path = "/console/parties", produces = Pages.HTML)
  @Route(
      action = "console.parties",
      roles = {ADMIN, SIGNER, APPROVER, AUDITOR})
  String parties(Act act) {
    Status status = statuses.of(act.caller());
    var parties =
        new Parties(
            status,
            status.hsm().available() ? Mark.good("Available") : Mark.bad("Unavailable"),
            status.peers().stream().map(OverviewPages::peer).toList());
    return pages.render(act, Section.PARTIES, "parties", "Parties", parties);
  }

  private static Peer peer(PeerView peer) {
    return new Peer(
        peer,
        peer.refused()
            ? Mark.bad("Refused")
            : peer.reachable() ? Mark.good("Reachable") : Mark.bad("Unreachable"),
        Checkup.troubleWith(peer).stream()
            .map(it -> Finding.of(List.of(), it.reason(), it.next()))
            .toList());
  }

  @GetMapping(path = "/console/style.css", produces = "text/css;charset=utf-8")
  @Route(
      action = "console.style",
      roles = {ADMIN, SIGNER, APPROVER, AUDITOR})
  String style() {
    return style;
  }
}
