package org.splitpen.party.console;

import static org.splitpen.api.Role.ADMIN;
import static org.splitpen.api.Role.AUDITOR;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.splitpen.api.committees.CommitteeView;
import org.splitpen.api.drills.Readiness;
import org.splitpen.ceremony.committee.Committee;
import org.splitpen.ceremony.drill.Challenge;
import org.splitpen.ceremony.plan.Member;
import org.splitpen.party.access.Act;
import org.splitpen.party.access.Route;
import org.splitpen.party.committees.CommitteeViews;
import org.splitpen.store.Store;
import org.splitpen.store.Tables;
import org.splitpen.store.committees.PinnedCommittee;
import org.splitpen.store.drills.Drills;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** Committees, whose sheets were proven when, and the latest drills. */
@RestController
final class CommitteePage {
  private static final int DRILLS_SHOWN = 10;

  record Sheet(int number, String custodian, Mark proof) {}

  record Card(
      CommitteeView committee,
      String curves,
      Mark readiness,
      boolean needsDrill,
      List<Sheet> sheets) {}

  record Drill(String day, String committee, int epoch, int answers, Mark state) {}

  record Committees(List<Card> cards, List<Drill> drills, boolean named) {}

  /** By the hash of a committee's epoch. Reading its file checks every signature in it. */
  private final Map<String, List<String>> custodians = new ConcurrentHashMap<>();

  private final Store store;
  private final Pages pages;

  CommitteePage(Store store, Pages pages) {
    this.store = store;
    this.pages = pages;
  }

  @GetMapping(path = "/console/committees", produces = Pages.HTML)
  @Route(
      action = "console.committees",
      roles = {ADMIN, AUDITOR})
  String show(Act act) {
    // Who holds the sheets is in the kit, which only an administrator may export.
    boolean named = act.caller().role() == ADMIN;
    Instant now = Instant.now();
    Committees committees =
        store.read(tables ->
            new Committees(
                CommitteeViews.all(tables).stream()
                    .map(it -> card(tables, it, named, now))
                    .toList(),
                tables.drills().latest(DRILLS_SHOWN).stream().map(it -> drill(it, now)).toList(),
                named));
    return pages.render(act, Section.COMMITTEES, "committees", "Committees", committees);
  }

  private Card card(Tables tables, CommitteeView view, boolean named, Instant now) {
    PinnedCommittee pinned = tables.committees().find(view.id()).orElseThrow();
    Map<Integer, Instant> proofs = tables.drills().lastProofs(pinned.hash());
    Readiness readiness = view.sheets();
    var sheets =
        IntStream.rangeClosed(1, view.custodians())
            .mapToObj(number ->
                new Sheet(
                    number,
                    named ? custodiansOf(tables, pinned).get(number - 1) : "",
                    proof(proofs.get(number), readiness, now)))
            .toList();
    Mark.Tone tone =
        !view.own()
            ? Mark.Tone.PLAIN
            : readiness.spare() < 0
                ? Mark.Tone.BAD
                : readiness.spare() == 0 ? Mark.Tone.WARN : Mark.Tone.GOOD;
    return new Card(
        view,
        String.join(", ", view.curves()),
        new Mark(tone, readiness.describe()),
        view.own() && readiness.spare() <= 0 && readiness.proven() < view.custodians(),
        sheets);
  }

  private List<String> custodiansOf(Tables tables, PinnedCommittee pinned) {
    return custodians.computeIfAbsent(
        pinned.hash(),
        _ ->
            Committee.decode(tables.committees().document(pinned.id()), "the committee's row")
                .members()
                .stream()
                .map(Member::name)
                .toList());
  }

  private static Mark proof(@Nullable Instant last, Readiness readiness, Instant now) {
    if (last == null) {
      return Mark.plain("Never");
    }
    return last.isBefore(now.minus(Duration.ofDays(readiness.days())))
        ? Mark.warn(Wording.day(last) + ", too long ago")
        : Mark.good(Wording.day(last));
  }

  private static Drill drill(Drills.Issued issued, Instant now) {
    var challenge = Challenge.parse(issued.challenge());
    return new Drill(
        Wording.day(challenge.made()),
        challenge.committee(),
        challenge.edition().epoch(),
        issued.answers(),
        Mark.plain(
            now.isBefore(challenge.expires())
                ? "Open until " + Wording.day(challenge.expires())
                : "Closed"));
  }
}
