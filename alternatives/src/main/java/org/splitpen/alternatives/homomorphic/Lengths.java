package org.splitpen.alternatives.homomorphic;

/** In bytes: of K with its proof, and of Q1' and D with theirs. */
public record Lengths(int encryption, int answer) {}
