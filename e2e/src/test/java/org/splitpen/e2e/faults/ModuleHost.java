package org.splitpen.e2e.faults;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.concurrent.Executors;

/**
 * The process that loads the module. It reads lines "ID find LABEL" and "ID sign HANDLE DIGEST",
 * and answers each when it can, with "ID ok VALUE" or "ID failed WHY".
 */
public final class ModuleHost {
  private ModuleHost() {}

  public static void main(String[] arguments) {
    var module = new Pkcs11(Path.of(arguments[0]));
    var threads = Executors.newCachedThreadPool(Thread.ofPlatform().daemon().factory());
    new BufferedReader(new InputStreamReader(System.in, UTF_8))
        .lines()
        .map(line -> line.split(" ", -1))
        .forEach(words -> threads.execute(() -> System.out.println(answer(module, words))));
  }

  private static String answer(Pkcs11 module, String[] words) {
    var hex = HexFormat.of();
    try {
      return words[0]
          + " ok "
          + (words[1].equals("find")
              ? String.valueOf(module.find(words[2]))
              : hex.formatHex(module.sign(Long.parseLong(words[2]), hex.parseHex(words[3]))));
    } catch (Pkcs11.Failure e) {
      return words[0] + " failed " + e.getMessage();
    }
  }
}
