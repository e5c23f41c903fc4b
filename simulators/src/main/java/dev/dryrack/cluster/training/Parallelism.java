package dev.dryrack.cluster.training;

/** The ways in which GPUs share a step, each with collectives of its own. */
enum Parallelism {
    TENSOR("tensor parallelism"),
    CONTEXT("context parallelism"),
    EXPERT("expert parallelism"),
    /** Within an expert. */
    EXPERT_TENSOR("tensor parallelism"),
    DATA("data parallelism"),
    /** Among the copies of an expert. */
    EXPERT_DATA("data parallelism"),
    PIPELINE("pipeline parallelism");

    /** Its share in a breakdown. */
    final String category;

    Parallelism(String category) {
        this.category = category;
    }
}
