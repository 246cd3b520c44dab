/** One open blind request for each key, at each holder. */
@NullMarked
package org.splitpen.party.blind;

import org.jspecify.annotations.NullMarked;
