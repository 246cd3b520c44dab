package org.splitpen.api.audit;

/** Finding a digest in hex by its start. Zero bytes in front of it do not change what is signed. */
public final class DigestStart {
  private DigestStart() {}

  public static String withoutZeros(String hex) {
    int at = 0;
    while (hex.startsWith("00", at)) {
      at += 2;
    }
    return hex.substring(at);
  }

  public static boolean matches(String hex, String start) {
    return hex.startsWith(start) || withoutZeros(hex).startsWith(start);
  }
}
