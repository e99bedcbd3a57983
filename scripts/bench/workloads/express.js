console.log(typeof require('express')().listen);
