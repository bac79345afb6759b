"""What each kind of question is about, and why a tree cares. How to work it out is the hint."""

IDEAS = {
    "gini": "Gini impurity is the chance that two rows drawn at random from a node, with "
    "replacement, differ in class. It is 0 for one class, and highest for an even mix.",
    "entropy": "Entropy is how many yes-or-no answers it takes, on average, to learn a row's "
    "class. It is 0 bits for one class, and 1 bit for an even mix of two.",
    "gini-gain": "A split's gain is how much less mixed the rows are after it than before. "
    "A tree works this out for every question that it could ask, and asks the best.",
    "information-gain": "Information gain is how many bits of doubt about the class an answer "
    "removes. ID3 asks the question that removes the most.",
    "gain-ratio": "Information gain flatters a question with many branches. C4.5 corrects for "
    "that by comparing the gain with how finely the question divides the rows.",
    "variance": "A tree that predicts a number has no classes to unmix. It looks for the split "
    "that leaves the numbers in each branch closest to their own mean.",
    "thresholds": "A numeric column could be cut anywhere, but most cuts part the rows in the "
    "same way as some other. A tree tries one cut for each different way.",
    "best-split": "A tree is greedy: it scores each split by what it gains at once, takes the "
    "best, and never goes back on it.",
    "leaf-size": "min_samples_leaf is the fewest training rows that a leaf may hold. It keeps a "
    "tree from making a rule for one or two odd rows.",
    "route": "To predict, a tree needs no training rows. A new row answers one question at each "
    "depth, and gets the answer of the leaf where it ends.",
    "why-stopped": "A node becomes a leaf when there is nothing left to ask, or when a limit "
    "forbids asking. Knowing which tells you what setting would let it grow.",
    "leaf-value": "A regression tree gives one number for each leaf, so its predictions form a "
    "staircase and not a slope.",
    "recall": "Accuracy can hide how a tree does on one class. Precision asks whether to trust "
    "the tree when it names that class; recall asks how many of that class it finds.",
    "best-depth": "A shallow tree misses the pattern, and a deep one learns the noise too. "
    "A validation curve shows where one fault gives way to the other.",
    "weakest-link": "Pruning trades fit for simplicity. The weakest link is the branch whose "
    "leaves do the least to earn their place.",
    "partition": "A tree and its partition are two pictures of one thing. Each question cuts one "
    "box in two, and each leaf is a box that is cut no further.",
    "bootstrap": "Each tree of a forest grows on rows drawn with replacement. The rows that it "
    "never drew are out of its bag, and can test it for free.",
    "left-out": "However large the table is, a bootstrap sample misses a good many of its rows. "
    "That is why the trees of a forest differ.",
    "vote": "Trees can answer together in two ways: each casts one whole vote, or their "
    "probabilities are averaged. The two usually agree, but not always.",
    "out-of-bag": "A forest can score itself on its own training rows, if each row is judged only "
    "by the trees that never saw it.",
    "adaboost-alpha": "AdaBoost gives each of its trees a say in the final vote. The less weight a "
    "tree gets wrong, the larger its say.",
    "adaboost-weights": "After each round, AdaBoost moves weight to the rows that the tree got "
    "wrong, so that the next tree must attend to them.",
    "residual-step": "Gradient boosting fits each new tree to what is still wrong, and then takes "
    "only a small step towards that tree's answer.",
    "xgboost-gain": "XGBoost likes a split that gathers residuals of one sign. Its λ shrinks the "
    "score of every node, and of a node with few rows most of all.",
}
