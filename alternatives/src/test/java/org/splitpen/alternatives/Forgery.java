package org.splitpen.alternatives;

import static java.math.BigInteger.ONE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.reflect.RecordComponent;
import java.math.BigInteger;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.splitpen.alternatives.integers.Bignums;
import org.splitpen.alternatives.integers.SecretInteger;
import org.splitpen.protocol.Check;
import org.splitpen.protocol.Memory;
import org.splitpen.protocol.PeerFault;
import org.splitpen.protocol.curve.Curve;
import org.splitpen.protocol.proof.Context;
import org.splitpen.protocol.wire.Reader;
import org.splitpen.protocol.wire.Writer;

/** What dishonest provers need. */
public final class Forgery {
  public static final int PROVER = 3;
  public static final Context CONTEXT = new Context(Curve.P256, "test", PROVER, new byte[] {1});
  public static final Context ELSEWHERE = new Context(Curve.P256, "test", PROVER, new byte[] {2});

  private Forgery() {}

  /** A copy of a proof, with one field changed. */
  @SuppressWarnings("unchecked")
  public static <R extends Record, V> R with(R proof, String field, UnaryOperator<V> change) {
    RecordComponent[] components = proof.getClass().getRecordComponents();
    assertThat(components).extracting(RecordComponent::getName).contains(field);
    Object[] values =
        Stream.of(components)
            .map(it ->
                it.getName().equals(field)
                    ? change.apply((V) Memory.read(proof, field, Object.class))
                    : Memory.read(proof, it.getName(), Object.class))
            .toArray();
    try {
      var constructor = proof.getClass().getDeclaredConstructors()[0];
      constructor.setAccessible(true);
      return (R) constructor.newInstance(values);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("cannot copy " + proof.getClass(), e);
    }
  }

  public static <R extends Record> R plusOne(R proof, String field) {
    return with(proof, field, (BigInteger it) -> it.add(ONE));
  }

  public static <R extends Record> R set(R proof, String field, Object value) {
    return with(proof, field, _ -> value);
  }

  public static SecretInteger secret(BigInteger value) {
    try (var work = new Bignums()) {
      return SecretInteger.of(work.of(value), value.abs());
    }
  }

  public static BigInteger value(SecretInteger secret) {
    try (var work = new Bignums()) {
      return secret.value(work).reveal();
    }
  }

  /** As the verifier gets what was written. */
  public static Reader sent(Consumer<Writer> writing) {
    var out = new Writer();
    writing.accept(out);
    return new Reader(out.finish(), PROVER);
  }

  public static void assertUnproven(String equation, ThrowingCallable step) {
    assertTrips(Check.PROOF, equation, step);
  }

  public static void assertOutOfBounds(String name, ThrowingCallable step) {
    assertTrips(Check.BOUNDS, name, step);
  }

  private static void assertTrips(Check check, String detail, ThrowingCallable step) {
    assertThatThrownBy(step)
        .isInstanceOfSatisfying(
            PeerFault.class,
            fault ->
                assertThat(List.of(fault.culprit(), fault.check(), fault.detail()))
                    .containsExactly(PROVER, check, detail));
  }
}
