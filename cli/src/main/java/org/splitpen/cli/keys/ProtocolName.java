package org.splitpen.cli.keys;

import java.util.Locale;
import picocli.CommandLine.ITypeConverter;

/** A protocol's name as people type it. The coordinator knows which there are. */
final class ProtocolName implements ITypeConverter<String> {
  static final String CHOICES =
      "xue-ot (the default), dkls, xue-paillier, or the experimental xue-cl or lindell17.";

  @Override
  public String convert(String typed) {
    return typed.strip().toLowerCase(Locale.ROOT);
  }
}
