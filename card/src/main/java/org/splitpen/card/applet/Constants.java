package org.splitpen.card.applet;

/** P-256 as FIPS 186 gives it, and the labels of the hashes. */
final class Constants {
  static final short SCALAR = 32;
  static final short POINT = 65;
  static final short NUMBER = 4;
  static final short KEY_ID = 16;

  static final byte[] P = {
    -1, -1, -1, -1, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, -1, -1, -1, -1, -1, -1, -1, -1,
    -1, -1, -1, -1
  };
  static final byte[] A = {
    -1, -1, -1, -1, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, -1, -1, -1, -1, -1, -1, -1, -1,
    -1, -1, -1, -4
  };
  static final byte[] B = {
    90, -58, 53, -40, -86, 58, -109, -25, -77, -21, -67, 85, 118, -104, -122, -68, 101, 29, 6, -80,
    -52, 83, -80, -10, 59, -50, 60, 62, 39, -46, 96, 75
  };
  static final byte[] G = {
    4, 107, 23, -47, -14, -31, 44, 66, 71, -8, -68, -26, -27, 99, -92, 64, -14, 119, 3, 125, -127,
    45, -21, 51, -96, -12, -95, 57, 69, -40, -104, -62, -106, 79, -29, 66, -30, -2, 26, 127, -101,
    -114, -25, -21, 74, 124, 15, -98, 22, 43, -50, 51, 87, 107, 49, 94, -50, -53, -74, 64, 104, 55,
    -65, 81, -11
  };
  static final byte[] Q = {
    -1, -1, -1, -1, 0, 0, 0, 0, -1, -1, -1, -1, -1, -1, -1, -1, -68, -26, -6, -83, -89, 23, -98,
    -124, -13, -71, -54, -62, -4, 99, 37, 81
  };

  static final byte[] DOMAIN = {'s', 'p', 'l', 'i', 't', 'p', 'e', 'n', '/', 'v', '1', '/'};
  static final byte[] PROOF = {
    'p', 'o', 'k', '/', 'c', 'o', 'o', 'r', 'd', 'i', 'n', 'a', 't', 'o', 'r', '-', 'n', 'o', 'n',
    'c', 'e'
  };
  static final byte[] RECORD = {'c', 'a', 'r', 'd', '-', 'r', 'e', 'c', 'o', 'r', 'd'};
  static final byte[] OFFER = {'c', 'a', 'r', 'd', '-', 'o', 'f', 'f', 'e', 'r'};
  static final byte[] AGREE = {'c', 'a', 'r', 'd', '-', 'a', 'g', 'r', 'e', 'e'};
  static final byte[] WRAPPING = {'c', 'a', 'r', 'd', '-', 'w', 'r', 'a', 'p', 'p', 'i', 'n', 'g'};

  private Constants() {}
}
