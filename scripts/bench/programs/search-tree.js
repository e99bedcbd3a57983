// Allocation and pointer chasing: a persistent binary search tree, with inheritance.
class Tree {
  get size() {
    return 0;
  }

  insert(key) {
    return new Branch(key, this, this);
  }
}

class Branch extends Tree {
  #size;

  constructor(key, left, right) {
    super();
    this.key = key;
    this.left = left;
    this.right = right;
    this.#size = left.size + right.size + 1;
  }

  get size() {
    return this.#size;
  }

  insert(key) {
    if (key === this.key) return this;
    if (key < this.key) return new Branch(this.key, this.left.insert(key), this.right);
    return new Branch(this.key, this.left, this.right.insert(key));
  }
}

let tree = new Tree();
for (let i = 0, key = 1; i < 6000; i++) {
  key = (key * 7919 + 13) % 100003;
  tree = tree.insert(key);
}
console.log(tree.size, tree.left.size);
