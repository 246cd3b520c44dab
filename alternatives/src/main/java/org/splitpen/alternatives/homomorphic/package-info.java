/**
 * A multiplication through additively homomorphic encryption (docs/other-protocols.md, section
 * 1.2).
 */
@NullMarked
package org.splitpen.alternatives.homomorphic;

import org.jspecify.annotations.NullMarked;
