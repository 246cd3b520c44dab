package org.splitpen.card;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.splitpen.card.simulator.SimulatedCard;
import org.splitpen.protocol.Links;
import org.splitpen.protocol.ProtocolFailure;
import org.splitpen.protocol.Seeded;
import org.splitpen.protocol.card.CardOffer;
import org.splitpen.protocol.card.CardStatus;
import org.splitpen.protocol.card.Commands;
import org.splitpen.protocol.card.Wrapper;
import org.splitpen.protocol.curve.Curve;
import org.splitpen.protocol.curve.Point;
import org.splitpen.protocol.curve.Signature;
import org.splitpen.protocol.link.Presignature;
import org.splitpen.protocol.memory.LocalHolders;
import org.splitpen.protocol.memory.LocalKey;
import org.splitpen.protocol.memory.LocalLink;
import org.splitpen.protocol.proof.Transcript;
import org.splitpen.protocol.wire.Writer;
import org.splitpen.protocol.xue.Halves;

/** A simulated card, and both parties in memory. */
final class Bench {
  static final Curve CURVE = Curve.P256;
  static final byte[] PIN = "123456".getBytes(UTF_8);
  static final byte[] DIGEST = Links.digest(1);
  static final int OK = 0x9000;

  private static final SecureRandom RANDOM = Seeded.random(11);
  private static final LocalHolders HOLDERS = LocalHolders.of(CURVE, 2, RANDOM);

  static final LocalKey KEY = generate();

  final SimulatedCard card = new SimulatedCard();
  final List<byte[]> halves = new ArrayList<>();
  List<byte[]> wrapped;

  private static LocalKey generate() {
    try {
      return HOLDERS.generate(RANDOM);
    } catch (ProtocolFailure e) {
      throw new AssertionError(e);
    }
  }

  static Bench enrolled() {
    var bench = new Bench();
    bench.ok(Commands.select());
    bench.ok(enrolment());
    return bench;
  }

  static Bench provisioned() throws ProtocolFailure {
    Bench bench = enrolled();
    bench.provision();
    return bench;
  }

  static byte[] enrolment() {
    return Commands.enrol(HOLDERS.proposal().holder(2).key(), HOLDERS.proposal().keyId(), PIN);
  }

  int word(byte[] command) {
    byte[] answer = card.transmit(command);
    return ByteBuffer.wrap(answer).getChar(answer.length - 2);
  }

  byte[] ok(byte[] command) {
    byte[] answer = card.transmit(command);
    assertThat(answer).endsWith((byte) 0x90, (byte) 0);
    return Arrays.copyOf(answer, answer.length - 2);
  }

  CardStatus status() {
    return CardStatus.decode(ok(Commands.status())).orElseThrow();
  }

  void cutPower() {
    card.cutPower();
    ok(Commands.select());
  }

  /** Up to AGREE, as the cosigner that is pinned or as another. */
  Wrapper offer(int holder) {
    Point publicKey = status().publicKey();
    byte[] nonce = Transcript.nonce(RANDOM);
    return CardOffer.verified(publicKey, nonce, ok(Commands.offer(nonce)))
        .orElseThrow()
        .agree(HOLDERS.identity(holder), RANDOM);
  }

  void provision() throws ProtocolFailure {
    Wrapper wrapper = offer(2);
    presign(wrapper);
    ok(Commands.agree(wrapper.answer()));
  }

  void presign(Wrapper wrapper) throws ProtocolFailure {
    try (var link = LocalLink.open(Links.XUE_OT, KEY, 2, RANDOM)) {
      halves.clear();
      for (Presignature presignature : link.presign(16)) {
        halves.add(Halves.ofCoordinator(presignature));
      }
      wrapped = wrapper.wrapAll(link.cosigner(), 1);
      assertThat(link.cosigner().isOpen()).isFalse();
    }
  }

  Halves.Begun begin(int index, byte[] digest) throws ProtocolFailure {
    return Halves.sign(KEY.context(1, 2, RANDOM), halves.get(index), digest);
  }

  byte[] request(int index, Halves.Begun begun) {
    return new Writer().bytes(wrapped.get(index)).bytes(begun.nonce()).finish();
  }

  byte[] request(int index) throws ProtocolFailure {
    return request(index, begin(index, DIGEST));
  }

  /** VERIFY, the three LOADs and SIGN. */
  static List<byte[]> commands(byte[] request, byte[] digest) {
    return Stream.of(
            List.of(Commands.verify(PIN)), Commands.load(request), List.of(Commands.sign(digest)))
        .flatMap(List::stream)
        .toList();
  }

  /** The status word of SIGN. */
  int verdict(byte[] request) {
    List<byte[]> commands = commands(request, DIGEST);
    commands.subList(0, 4).forEach(this::ok);
    return word(commands.getLast());
  }

  Signature sign(int index, byte[] digest) throws ProtocolFailure {
    Halves.Begun begun = begin(index, digest);
    return begun.finish(
        commands(request(index, begun), digest).stream().map(this::ok).toList().getLast());
  }
}
