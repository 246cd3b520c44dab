package org.splitpen.alternatives.classgroup;

import java.math.BigInteger;

/** A public, reduced form a x^2 + b x y + c y^2. Its discriminant gives c. */
public record Form(BigInteger a, BigInteger b) {}
