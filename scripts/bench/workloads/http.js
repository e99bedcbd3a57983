const http = require('node:http');

const server = http.createServer((request, response) => response.end(request.url));
server.listen(0, '127.0.0.1', async () => {
  let total = 0;
  for (let i = 0; i < Number(process.env.SIZE); i++) {
    total += (await (await fetch(`http://127.0.0.1:${server.address().port}/${i}`)).text()).length;
  }
  console.log(total);
  server.close();
});
