/** The protocol xue-cl (docs/other-protocols.md, section 4). */
@NullMarked
package org.splitpen.alternatives.xuecl;

import org.jspecify.annotations.NullMarked;
