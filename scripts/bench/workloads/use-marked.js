const page = '# Title\n\nSome *text* with a [link](/a) and `code`.\n\n- one\n- two\n\n> quoted **words**\n\n';
console.log(marked.parse(page.repeat(150)).length);
