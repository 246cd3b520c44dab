package org.splitpen.coordinator.signing;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.atomic.LongAccumulator;
import java.util.function.Consumer;
import org.splitpen.api.client.Call;
import org.splitpen.coordinator.cosigners.Cosigner;
import org.splitpen.coordinator.cosigners.Cosigners;
import org.splitpen.party.keys.Offerings;
import org.splitpen.party.peers.Faults;
import org.splitpen.party.peers.LinkAction;
import org.splitpen.protocol.curve.Signature;
import org.splitpen.protocol.link.CoordinatorLink;
import org.splitpen.protocol.link.LinkContext;
import org.splitpen.protocol.link.Presignature;
import org.splitpen.protocol.link.Step;
import org.splitpen.protocol.link.Turn;
import org.splitpen.store.keys.Key;

/** One link to a cosigner: the protocol's state at our end, and the route to the other. */
public final class Link implements AutoCloseable {
  private final String id = UUID.randomUUID().toString();
  private final LongAccumulator quickestNanos = new LongAccumulator(Math::min, Long.MAX_VALUE);
  private final Key key;
  private final String cosigner;
  private final Cosigners cosigners;
  private final Faults faults;
  private final Cosigner replica;
  private final CoordinatorLink state;

  /** Runs the rounds of opening, such as the base OTs. */
  public Link(
      Key key,
      String cosigner,
      LinkContext context,
      Cosigners cosigners,
      Faults faults,
      Call call) {
    this.key = key;
    this.cosigner = cosigner;
    this.cosigners = cosigners;
    this.faults = faults;
    this.replica = cosigners.welcome(cosigner, key.id());
    this.state =
        drive(
            () -> Offerings.protocol(key).open(context), LinkAction.OPEN, Map.of(), _ -> {}, call);
  }

  public List<Presignature> presign(int count, Call call) {
    return drive(() -> state.presign(count), LinkAction.STEP, Map.of(), _ -> {}, call);
  }

  /** {@code beforeSending} sees each message before it leaves. */
  Signature sign(
      Presignature presignature, Order order, Consumer<Turn.Send<?>> beforeSending, Call call) {
    return drive(
        () -> presignature.sign(order.digest(), order.asker().name()),
        LinkAction.SIGN,
        order.headers(),
        beforeSending,
        call);
  }

  /** Has the cosigner check our log of a card, and wrap its halves for it. That ends its side. */
  public byte[] wrap(byte[] log, int replyBytes, Call call) {
    return replica.send(key.id(), id, LinkAction.WRAP, log, replyBytes, Map.of(), call);
  }

  /** The quickest answer so far. */
  Duration roundTrip() {
    return Duration.ofNanos(quickestNanos.get());
  }

  /** The process at its other end has been given up. */
  boolean isLost() {
    return replica.isClosed();
  }

  private <T> T drive(
      Step<Turn<T>> begin,
      LinkAction first,
      Map<String, String> headers,
      Consumer<Turn.Send<?>> beforeSending,
      Call call) {
    cosigners.welcome(cosigner);
    if (isLost()) {
      throw Pool.ended();
    }
    return faults.judging(
        key.holders(),
        () -> {
          Turn<T> turn = begin.run();
          for (LinkAction action = first;
              turn instanceof Turn.Send<T> send;
              action = first == LinkAction.OPEN ? LinkAction.STEP : first) {
            try (send) {
              beforeSending.accept(send);
              long began = System.nanoTime();
              byte[] reply =
                  replica.send(
                      key.id(), id, action, send.message(), send.maxReplyBytes(), headers, call);
              quickestNanos.accumulate(System.nanoTime() - began);
              turn = send.receive(reply);
            }
          }
          return ((Turn.Done<T>) turn).value();
        });
  }

  @Override
  public void close() {
    state.close();
  }
}
