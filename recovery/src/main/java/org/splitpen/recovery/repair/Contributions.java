package org.splitpen.recovery.repair;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.splitpen.protocol.curve.Point;
import org.splitpen.protocol.wire.Writer;
import org.splitpen.recovery.RecoveryCheck;
import org.splitpen.recovery.RecoveryFault;
import org.splitpen.recovery.sharing.Messages;

/** Every helper's published s_i G, all made for one table (sections 5.3 and 5.4). */
final class Contributions {
  private final Helpers helpers;
  private final Table table;
  private final Map<Integer, Point> points = new TreeMap<>();

  Contributions(Helpers helpers, Table table, Map<Integer, byte[]> published) throws RecoveryFault {
    this.helpers = helpers;
    this.table = table;
    for (int helper : helpers.indices) {
      Map.Entry<byte[], Point> contribution =
          Messages.read(
              helper,
              published,
              in -> Map.entry(in.bytes(helpers.curve.hashBytes()), in.point(helpers.curve)));
      // Judged by a table that it never saw, an honest helper would look guilty.
      if (!Arrays.equals(contribution.getKey(), table.view())) {
        throw new RecoveryFault(RecoveryCheck.OTHER_VIEW, helper);
      }
      points.put(helper, contribution.getValue());
    }
  }

  static byte[] encode(Table table, Point contribution) {
    return new Writer().bytes(table.view()).point(contribution).finish();
  }

  Point of(int helper) {
    return Messages.from(helper, points);
  }

  void checkSum() throws RecoveryFault {
    Point lost = helpers.publicShare(helpers.lost);
    if (!Point.sum(List.copyOf(points.values())).equals(Optional.of(lost))) {
      throw new RecoveryFault(RecoveryCheck.REPAIR_SUM);
    }
  }

  /** Checks each helper against the table, if the table shows every b G. */
  void checkAgainstTable() throws RecoveryFault {
    if (helpers.scheme.hides()) {
      return;
    }
    var masks = new HashMap<Mask, Point>();
    for (int sender : helpers.indices) {
      for (int receiver : helpers.others(sender)) {
        var mask = new Mask(sender, receiver);
        masks.put(
            mask,
            Point.decode(helpers.curve, table.commitment(mask))
                .orElseThrow(() -> new RecoveryFault(RecoveryCheck.ENCODING, sender)));
      }
    }
    checkAgainst(masks);
  }

  /** Checks s_i G = lambda_i D_i + the sum of b_ij G - b_ji G, for each i. */
  void checkAgainst(Map<Mask, Point> masks) throws RecoveryFault {
    for (int i : helpers.indices) {
      var terms = new ArrayList<>(List.of(helpers.weight(i).times(helpers.publicShare(i))));
      for (int j : helpers.others(i)) {
        terms.add(requireNonNull(masks.get(new Mask(i, j))));
        terms.add(requireNonNull(masks.get(new Mask(j, i))).negated());
      }
      if (!Point.sum(terms).equals(Optional.of(of(i)))) {
        throw new RecoveryFault(RecoveryCheck.CONTRIBUTION, i);
      }
    }
  }
}
