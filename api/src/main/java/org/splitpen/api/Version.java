package org.splitpen.api;

import static java.util.Objects.requireNonNullElse;

/** This build's version. */
public final class Version {
  /** In every answer to an enrolled caller. */
  public static final String HEADER = "Splitpen-Version";

  public static final String CURRENT =
      requireNonNullElse(Version.class.getPackage().getImplementationVersion(), "development");

  private Version() {}
}
