package org.splitpen.protocol.multiplier;

import java.util.function.Consumer;
import java.util.function.Function;
import org.splitpen.protocol.OutOfStep;
import org.splitpen.protocol.ProtocolFailure;
import org.splitpen.protocol.link.Turn;
import org.splitpen.protocol.ot.BaseOt;
import org.splitpen.protocol.ot.BaseOtChooser;
import org.splitpen.protocol.ot.BaseOtSender;
import org.splitpen.protocol.ot.CoordinatorSeeds;
import org.splitpen.protocol.ot.CosignerSeeds;
import org.splitpen.protocol.rounds.CoordinatorEnd;
import org.splitpen.protocol.rounds.CosignerEnd;
import org.splitpen.protocol.rounds.Header;
import org.splitpen.protocol.rounds.Pair;
import org.splitpen.protocol.secret.Secrets;
import org.splitpen.protocol.wire.Reader;
import org.splitpen.protocol.wire.Writer;

/** The rounds of the OT multiplier: the base OTs (section 3.2), and M1 to M3 (section 4). */
public final class OtMultiplier implements Multiplier {
  @Override
  public <T> Turn<T> open(CoordinatorEnd end, Secrets kept, Function<Coordinator, T> ready)
      throws OutOfStep {
    Pair pair = end.pair;
    var header = Header.of(Header.Kind.SET_UP, end.sid(), 0);
    int bytes = BaseOt.messageBytes(pair.curve);
    Writer out = header.request(bytes);
    var chooser = kept.own(new BaseOtChooser(pair.curve, end.sid(), pair.random, out));
    return end.ask(
        header,
        out,
        bytes,
        kept,
        (reply, _) ->
            new Turn.Done<>(
                ready.apply(new AtCoordinator(end, end.lifetime.keep(chooser.finish(reply))))));
  }

  @Override
  public void accept(CosignerEnd end, byte[] sid, Consumer<Cosigner> ready) throws OutOfStep {
    Pair pair = end.pair;
    var header = Header.of(Header.Kind.SET_UP, sid, 0);
    int bytes = BaseOt.messageBytes(pair.curve);
    end.await(
        header,
        bytes,
        new Secrets(),
        (points, _) -> {
          Writer out = header.reply(bytes);
          CosignerSeeds seeds = BaseOtSender.answer(pair.curve, sid, points, pair.random, out);
          ready.accept(new AtCosigner(end, end.lifetime.keep(seeds)));
          return out;
        });
  }

  private record AtCoordinator(CoordinatorEnd end, CoordinatorSeeds seeds) implements Coordinator {
    @Override
    public int firstBytes(int count) {
      return Batch.extensionBytes(end.pair.curve, count);
    }

    @Override
    public <T> Turn<T> multiply(byte[] bid, int count, Reader m1, Secrets kept, Multiplied<T> then)
        throws ProtocolFailure {
      Pair pair = end.pair;
      var batch = new Batch(pair.curve, bid, count, pair.cosigner);
      var header = Header.of(Header.Kind.MULTIPLY, bid, 0);
      Writer m2 = header.request(Batch.correctionBytes(pair.curve, count));
      var multiplier =
          kept.own(
              CoordinatorMultiplier.answer(
                  batch,
                  seeds,
                  rows -> end.lifetime.runAlone(rows::check),
                  end.hedgeKey(),
                  pair.random,
                  m1,
                  m2));
      return end.ask(
          header,
          m2,
          Batch.openingBytes(),
          kept,
          (m3, secrets) -> {
            try (multiplier) {
              return then.with(multiplier.finish(m3), multiplier::offset, secrets);
            }
          });
    }
  }

  private record AtCosigner(CosignerEnd end, CosignerSeeds seeds) implements Cosigner {
    @Override
    public int firstBytes(int count) {
      return Batch.extensionBytes(end.pair.curve, count);
    }

    @Override
    public void begin(byte[] bid, int count, Writer m1, Secrets kept, Finished then)
        throws OutOfStep {
      Pair pair = end.pair;
      var batch = new Batch(pair.curve, bid, count, pair.cosigner);
      var multiplier = kept.own(new CosignerMultiplier(batch, seeds, pair.random, m1));
      var header = Header.of(Header.Kind.MULTIPLY, bid, 0);
      end.await(
          header,
          Batch.correctionBytes(pair.curve, count),
          kept,
          (m2, secrets) -> {
            Writer m3 = header.reply(Batch.openingBytes());
            then.with(multiplier.finish(m2, m3, secrets), secrets);
            return m3;
          });
    }
  }
}
