package org.splitpen.e2e.faults;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.splitpen.api.PartyRole;
import org.splitpen.e2e.faults.Fault.Kind;

/** Draws a run's faults from its seed. Every kind comes once before any comes again. */
final class Schedule {
  /**
   * Faults that strike together. Service must resume before the next round.
   *
   * @param backUp the parties whose databases are backed up first
   * @param refreshes whether they strike at a refresh, or at the making of a key
   */
  record Round(Set<PartyRole> backUp, boolean refreshes, List<Fault> faults) {
    @Override
    public String toString() {
      return (backUp.isEmpty() ? "" : "back up " + backUp + ", then ")
          + (refreshes ? "in a refresh " : "in a generation ")
          + faults;
    }
  }

  private final Deque<Kind> deck = new ArrayDeque<>();
  private final Random random;
  private final Layout layout;

  private Schedule(long seed, Layout layout) {
    // Random's first values are alike for seeds that are.
    this.random = new Random(new SplittableRandom(seed).nextLong());
    this.layout = layout;
  }

  static List<Round> draw(long seed, Layout layout, int faults) {
    return new Schedule(seed, layout).rounds(faults);
  }

  private List<Round> rounds(int faults) {
    var rounds = new ArrayList<Round>();
    for (int i = 0; i < faults; i++) {
      Fault fault = fault();
      List<Fault> last = rounds.isEmpty() ? List.of() : rounds.getLast().faults;
      if (last.size() == 1 && last.getFirst().canOverlap(fault) && random.nextInt(4) > 0) {
        last.add(fault);
      } else {
        var backUp = EnumSet.noneOf(PartyRole.class);
        Stream.of(PartyRole.values()).filter(_ -> random.nextInt(12) == 0).forEach(backUp::add);
        rounds.add(new Round(backUp, random.nextBoolean(), new ArrayList<>(List.of(fault))));
      }
    }
    return rounds;
  }

  private Fault fault() {
    if (deck.isEmpty()) {
      var kinds = new ArrayList<>(List.of(Kind.values()));
      kinds.removeIf(kind -> targetsOf(kind).isEmpty());
      Collections.shuffle(kinds, random);
      deck.addAll(kinds);
    }
    Kind kind = deck.remove();
    List<PartyRole> targets = targetsOf(kind);
    PartyRole role = targets.get(random.nextInt(targets.size()));
    return new Fault(
        kind,
        role,
        random.nextInt(layout.replicasOf(role)),
        kind.isOfTheNetwork() && layout.isOnPostgres(role) && random.nextInt(3) == 0,
        random.nextInt(120),
        200 + random.nextInt(2000),
        kind.stalls() && random.nextInt(3) == 0);
  }

  private List<PartyRole> targetsOf(Kind kind) {
    return Stream.of(PartyRole.values())
        .filter(role -> kind != Kind.RESTART_POSTGRES || layout.isOnPostgres(role))
        .toList();
  }
}
