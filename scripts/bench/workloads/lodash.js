console.log(require('lodash').kebabCase('Hello World'));
