package org.splitpen.store.database;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.postgresql.Driver;
import org.splitpen.api.Problem;

/** Where a PostgreSQL database is, and how to log in to it. */
public record PostgresAddress(String url, @Nullable Path passwordFile) {
  public PostgresAddress {
    // The URL is never repeated: a mistaken one may hold a password.
    if (!isWellFormed(url)) {
      throw Problem.badRequest(
          "the database's URL is not of the form jdbc:postgresql://HOST:PORT/NAME?user=USER",
          "correct it; the password goes in a file of its own");
    }
    if (url.matches("(?i).*[?&][^=&]*password=.*")) {
      throw Problem.badRequest(
          "the database's URL holds a password",
          "put it in a file of mode 0600, and name that as the database's password file");
    }
    passwordFile = passwordFile == null ? null : passwordFile.toAbsolutePath();
  }

  // The driver logs a URL that it cannot parse.
  private static boolean isWellFormed(String url) {
    return url.matches("[!-~]+")
        && url.matches("jdbc:postgresql://[^/?@]+/[^/?@]+(\\?.*)?")
        && Driver.parseURL(url, null) != null;
  }

  /** As messages name it. */
  public String name() {
    return url.replaceFirst("^jdbc:postgresql://([^?]*).*", "$1");
  }
}
