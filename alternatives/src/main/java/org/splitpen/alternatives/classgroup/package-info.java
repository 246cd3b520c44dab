/** Class groups of imaginary quadratic orders, and CL encryption. Nothing here is constant-time. */
@NullMarked
package org.splitpen.alternatives.classgroup;

import org.jspecify.annotations.NullMarked;
