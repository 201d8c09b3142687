'use strict';

// Every queue operation of @alicloud/mns. NodeSdkIT runs this, and gives it a server and a new account.
const assert = require('node:assert/strict');
const { test } = require('node:test');
const Client = require('@alicloud/mns');

const { MNS_ENDPOINT: endpoint, MNS_KEY_ID: accessKeyId, MNS_KEY_SECRET: accessKeySecret } = process.env;
const client = new Client('1234', { accessKeyId, accessKeySecret, endpoint });

test('queues are created, changed, listed and deleted', async () => {
  const created = await client.createQueue('list-1', { VisibilityTimeout: 45 });
  assert.equal(created.code, 201);
  assert.equal(created.headers.location, `${endpoint}/queues/list-1`);
  assert.equal((await client.createQueue('list-1', { VisibilityTimeout: 45 })).code, 204);
  await assert.rejects(client.createQueue('list-1', { VisibilityTimeout: 46 }), { name: 'MNSQueueAlreadyExistError' });

  assert.equal((await client.setQueueAttributes('list-1', { DelaySeconds: 7 })).code, 204);
  const { body } = await client.getQueueAttributes('list-1');
  assert.deepEqual([body.QueueName, body.VisibilityTimeout, body.DelaySeconds], ['list-1', '45', '7']);

  await client.createQueue('list-2');
  const listed = await client.listQueue('', 10, 'list-');
  assert.deepEqual(listed.body.map((queue) => queue.QueueURL), [`${endpoint}/queues/list-1`, `${endpoint}/queues/list-2`]);

  assert.equal((await client.deleteQueue('list-1')).code, 204);
  await assert.rejects(client.getQueueAttributes('list-1'), { name: 'MNSQueueNotExistError' });
});

test('a message is sent, peeked, received, extended and deleted', async () => {
  await client.createQueue('single');
  const sent = await client.sendMessage('single', { MessageBody: 'señal 🚢', Priority: 3 });
  assert.equal(sent.code, 201);
  assert.equal((await client.peekMessage('single')).body.MessageId, sent.body.MessageId);

  const { body } = await client.receiveMessage('single', 10);
  assert.deepEqual([body.MessageBody, body.Priority, body.DequeueCount], ['señal 🚢', '3', '1']);
  const extended = await client.changeMessageVisibility('single', body.ReceiptHandle, 600);
  assert.ok(Number(extended.body.NextVisibleTime) > Number(body.NextVisibleTime));

  assert.equal((await client.deleteMessage('single', extended.body.ReceiptHandle)).code, 204);
  await assert.rejects(client.receiveMessage('single'), { name: 'MNSMessageNotExistError' });
});

test('a batch is sent, peeked, received and deleted, and a failed delete is listed', async () => {
  await client.createQueue('batch');
  const bodies = ['one', 'three', 'two'];
  const bodiesOf = (response) => response.body.map((message) => message.MessageBody).sort();
  const sent = await client.batchSendMessage('batch', bodies.map((MessageBody) => ({ MessageBody })));
  assert.equal(new Set(sent.body.map((message) => message.MessageId)).size, 3);
  assert.deepEqual(bodiesOf(await client.batchPeekMessage('batch', 16)), bodies);

  const received = await client.batchReceiveMessage('batch', 16, 10);
  assert.deepEqual(bodiesOf(received), bodies);
  const [first, second, third] = received.body.map((message) => message.ReceiptHandle);
  assert.equal((await client.batchDeleteMessage('batch', [first, second])).code, 204);

  const partial = await client.batchDeleteMessage('batch', [first, second, third]);
  assert.equal(partial.code, 404);
  assert.deepEqual(partial.body.map((error) => [error.ReceiptHandle, error.ErrorCode]), [
    [first, 'MessageNotExist'],
    [second, 'MessageNotExist'],
  ]);
  assert.equal((await client.getQueueAttributes('batch')).body.InactiveMessages, '0');
});

test('markup that the SDK fails to escape is refused', async () => {
  await client.createQueue('markup');
  await assert.rejects(client.sendMessage('markup', { MessageBody: 'a<b&c' }), { name: 'MNSMalformedXMLError' });
});

test('a wrong secret is an error that the SDK can read', async () => {
  const stranger = new Client('1234', { accessKeyId, accessKeySecret: 'wrong', endpoint });
  await assert.rejects(stranger.listQueue(), { name: 'MNSSignatureDoesNotMatchError' });
});
