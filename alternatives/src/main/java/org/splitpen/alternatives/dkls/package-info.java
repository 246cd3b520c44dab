/** The protocol dkls (docs/other-protocols.md, section 5). */
@NullMarked
package org.splitpen.alternatives.dkls;

import org.jspecify.annotations.NullMarked;
