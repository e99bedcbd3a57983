// A tokenizer, a recursive parser and a tree walker: switches, closures and mixed shapes.
function tokenize(text) {
  const tokens = [];
  for (let at = 0; at < text.length; ) {
    const start = at;
    while (text.charCodeAt(at) >= 48 && text.charCodeAt(at) <= 57) at++;
    if (at > start) tokens.push({ type: 'number', value: Number(text.slice(start, at)) });
    else if (text[at++] !== ' ') tokens.push({ type: text[start] });
  }
  return tokens;
}

function parse(tokens) {
  let at = 0;
  const chain = (operand, operators) => () => {
    let left = operand();
    while (operators.includes(tokens[at]?.type)) left = { type: tokens[at++].type, left, right: operand() };
    return left;
  };
  function primary() {
    const token = tokens[at++];
    if (token.type === 'number') return token;
    if (token.type === '-') return { type: 'negate', operand: primary() };
    const inner = sum();
    at++;
    return inner;
  }
  const sum = chain(chain(primary, ['*', '%']), ['+', '-']);
  return sum();
}

function evaluate(node) {
  switch (node.type) {
    case 'number':
      return node.value;
    case 'negate':
      return -evaluate(node.operand);
    case '+':
      return evaluate(node.left) + evaluate(node.right);
    case '-':
      return evaluate(node.left) - evaluate(node.right);
    case '*':
      return evaluate(node.left) * evaluate(node.right);
    default:
      return evaluate(node.left) % evaluate(node.right);
  }
}

let total = 0;
for (let i = 0; i < 3000; i++) {
  total += evaluate(parse(tokenize(`(${i} + 12) * -(7 - ${i % 13}) % 1009 + 3 * (4 + ${i} * 2) - 100`)));
}
console.log(total);
